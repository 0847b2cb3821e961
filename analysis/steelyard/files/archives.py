"""Opening zipped files, within a limit on their unpacked size."""

import io
import zipfile
import zlib

from steelyard.errors import InputError

MOST_UNPACKED = 100_000_000


def is_zipped(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unpacked(data: bytes) -> dict[str, bytes]:
    """No member is read past the size that it declares."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise InputError(f"unpacked, it is larger than the limit of {MOST_UNPACKED // 10**6} MB")
            return {
                member.filename: archive.open(member).read(member.file_size) for member in archive.infolist()
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError) as error:
        raise InputError(f"it cannot be unpacked: {error}") from None
