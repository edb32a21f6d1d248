"""A workbook's number as its cell's format shows it: 001, 60%, 1,200.50."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

# Quoted text, an escape, a currency, and then padding and colours, which show nothing.
_LITERAL = r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[[^\]]*\]'
_TEXT = rf'(?:{_LITERAL}|[^0#?.,%@"\\_*\[/])*'
_FORMAT = re.compile(
    rf"(?P<before>{_TEXT})(?P<whole>[#,]*+[0,]++|[#,]++)(?:\.(?P<places>0+))?"
    rf"(?P<percent>%)?(?P<after>{_TEXT})"
)


def shown_number(number: float, number_format: str) -> str:
    """Under General, or a rarer format such as a fraction, the 15 digits that Excel keeps."""
    plain = str(number) if isinstance(number, int) else f"{number:.15g}"
    parts = _FORMAT.fullmatch(number_format.partition(";")[0])
    if not parts or not abs(number) < 1e21:
        return plain
    places = len(parts["places"] or "")
    value = abs(Decimal(plain)) * (100 if parts["percent"] else 1)
    value = value.quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(prec=300))
    width = parts["whole"].count("0") + places + bool(places)
    digits = f"{value:,f}" if "," in parts["whole"] else f"{value:f}".zfill(width)
    before, after = (re.sub(_LITERAL, r"\1\2\3", parts[side]) for side in ("before", "after"))
    return "-" * (number < 0) + f"{before}{digits}{parts['percent'] or ''}{after}".strip()
