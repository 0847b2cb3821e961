"""The procedures whose uses are counted, each by the id of its rule."""

PROCEDURES = (
    *(
        "in-the-way",
        "fate",
        "thrown-rider",
        "shielding",
        "trapping",
        "spears",
        "banners",
        "breaking",
        "terror",
    ),
    *("might", "shooting-into-fights", "transfix", "siege", "swimming", "fog", "snow", "storm", "heat"),
    *("earthquake", "gas", "arrow-in-melee", "recovering-arrows", "matching-arrows", "counting-arrows"),
    *("drift", "boat-control", "rowing", "collision", "boarding", "boat-attack", "sinking"),
)
"""The rules that come into play by a procedure, beside or instead of any effect in their book."""
(
    IN_THE_WAY, FATE, THROWN_RIDER, SHIELDING, TRAPPING, SPEARS, BANNERS, BREAKING, TERROR,
    MIGHT, INTO_FIGHTS, TRANSFIX, SIEGE, SWIMMING, FOG, SNOW, STORM, HEAT,
    EARTHQUAKE, GAS, ARROW_IN_MELEE, RECOVERING, MATCHING, COUNTING,
    DRIFT, CONTROL, ROWING, COLLISION, BOARDING, BOAT_ATTACK, SINKING,
) = range(len(PROCEDURES))  # fmt: skip
