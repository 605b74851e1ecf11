"""Column types that read whatever is there: SQLite enforces none, and one bad cell must not fail a list."""

from sqlalchemy import Dialect, Float, LargeBinary, String, TypeDecorator

from .connections import text

_YEAR_3000 = 32_503_680_000


class Blob(TypeDecorator[bytes]):
    impl = LargeBinary
    cache_ok = True

    def process_result_value(self, value: object, dialect: Dialect) -> bytes | None:
        return value if value is None or isinstance(value, bytes) else str(value).encode()


class LenientText(TypeDecorator[str]):
    impl = String
    cache_ok = True

    def process_result_value(self, value: str | bytes | None, dialect: Dialect) -> str | None:
        return text(value) if isinstance(value, bytes) else value


class Seconds(TypeDecorator[float]):
    impl = Float
    cache_ok = True

    def process_result_value(self, value: object, dialect: Dialect) -> float:
        return value if isinstance(value, float) and 0 <= value < _YEAR_3000 else 0.0
