"""Rule books: reading them, stacking them, and asking what they say of a situation.

book.py        the file, as written
stack.py       books stacked, rules left out, settings changed
clauses.py     each effect with its parsed conditions, checked against a game's vocabulary
ineffective.py the effects that come to nothing, and the words that nothing acts on
bitsets.py     packing the clauses as bitsets
queries.py     asking those about a situation, in Python or in a kernel
"""
