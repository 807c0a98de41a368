"""A spreadsheet's value as its number format shows it: `0" gp"`, `# ?/?`, `+0;-0`, `d mmm yyyy`.

It follows ECMA-376, 18.8.31. Padding and colours are dropped, and marks and month names are English.
"""

import datetime
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import pairwise

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|(?i:general|am/pm|e[-+]|y+|m+|d+|h+|s+)|.', re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?[\d.]+)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_SYSTEM_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm", "General": "yyyy-mm-dd"}
"""Formats that each computer shows in its own way, and the one that no reader can mistake."""
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
Moment = datetime.date | datetime.time | datetime.timedelta


def shown(value: object, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(_SYSTEM_DATES.get(code, code) if isinstance(value, Moment) else code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if isinstance(value, Moment):
        return _moment(value, sections[0])
    if isinstance(value, int | float):
        return " ".join(_number(value, sections[:3]).split())
    if "@" in sections[-1] or len(sections) == 4:
        return "".join(str(value) if token == "@" else _literal(token) for token in sections[-1]).strip()
    return str(value)


def _literal(token: str) -> str:
    if token[0] == '"':
        return token.strip('"')
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return token[1:] if token[0] == "\\" else "" if token[0] in "_*[" else token


def _number(value: float, sections: list[list[str]]) -> str:
    tokens, sign = _section_for(value, sections)
    size = Decimal(f"{abs(value):.15g}") * 100 ** tokens.count("%")
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        general = f"{float(size):.10g}".upper() if size % 1 else f"{size:.0f}"
        return sign + "".join(
            general if token.lower() in ("general", "@") else _literal(token) for token in tokens
        )
    start, end = places[0] - (tokens[places[0] - 1] == "."), places[-1] + 1
    while end < len(tokens) and re.fullmatch(r"[\d,/]", tokens[end]):
        end += 1
    before, after = ("".join(map(_literal, part)) for part in (tokens[:start], tokens[end:]))
    body = tokens[start:end]
    digits = _fraction(size, "".join(map(_literal, body))) if "/" in body else _decimal(size, body)
    return f"{sign if re.search('[1-9]', digits) else ''}{before}{digits}{after}"


def _section_for(value: float, sections: list[list[str]]) -> tuple[list[str], str]:
    """The part of a format that suits a value, and the minus sign, unless that part writes its own."""
    sign = "-" if value < 0 else ""
    conditions = [_CONDITION.search("".join(tokens)) for tokens in sections]
    if any(conditions):
        for tokens, found in zip(sections, conditions, strict=True):
            if not found or _COMPARISONS[found[1]](value, float(found[2])):
                return tokens, "" if "-" in map(_literal, tokens) else sign
        return ["General"], sign
    if value < 0 and len(sections) > 1 and "@" not in sections[1]:
        return sections[1], ""
    return sections[2 if value == 0 and len(sections) > 2 else 0], sign


def _fraction(size: Decimal, picture: str) -> str:
    above, _, below = picture.partition("/")
    whole, rest = divmod(Fraction(size), 1) if " " in above.strip() else (0, Fraction(size))
    if below.isdigit() and int(below):
        top, bottom = int(rest * int(below) + Fraction(1, 2)), int(below)
    else:
        top, bottom = rest.limit_denominator(10 ** max(1, len(below)) - 1).as_integer_ratio()
    if " " in above.strip() and top in (0, bottom):
        return str(whole + top // bottom)
    return f"{whole or ''} {top}/{bottom}".strip()


def _decimal(size: Decimal, tokens: list[str]) -> str:
    picture = "".join(tokens)
    if scientific := re.fullmatch(r"[^.]*\.?([0#]*)[Ee][-+]([0#]+)", picture):
        return f"{float(size):.{len(scientific[1])}E}"
    # Each comma after the last digit divides by a thousand.
    size /= 1000 ** (len(picture) - len(picture.rstrip(",")))
    point = tokens.index(".") if "." in tokens else len(tokens)
    units, decimals = tokens[:point], [token for token in tokens[point:] if token in _DIGITS]
    whole, _, part = f"{size.quantize(Decimal(10) ** -len(decimals), context=_EXACT):f}".partition(".")
    part = part.rstrip("0").ljust(decimals.count("0"), "0")
    whole = whole.lstrip("0").zfill(units.count("0"))
    is_grouped = "," in "".join(units).rstrip(",")
    whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole) if is_grouped else _spread(whole, units)
    return f"{whole}.{part}" if "." in tokens else whole


def _spread(digits: str, tokens: list[str]) -> str:
    """Digits among the words of a format such as `0"d"0`. They fill from the right, and the first takes the rest."""
    parts = []
    for index in reversed(range(len(tokens))):
        if tokens[index] not in _DIGITS:
            parts.append(_literal(tokens[index]).strip(","))
        else:
            cut = max(0, len(digits) - 1) if index else 0
            digits, last = digits[:cut], digits[cut:]
            parts.append(last)
    return digits + "".join(reversed(parts))


def _moment(value: Moment, tokens: list[str]) -> str:
    epoch = datetime.datetime(1899, 12, 30)
    if isinstance(value, datetime.timedelta):
        when = epoch + value
    elif isinstance(value, datetime.time):
        when = datetime.datetime.combine(epoch, value)
    elif isinstance(value, datetime.datetime):
        when = value
    else:
        when = datetime.datetime.combine(value, datetime.time())
    codes = [token.lower() for token in tokens]
    seconds = int((when - epoch).total_seconds())
    hour = (when.hour % 12 or 12) if "am/pm" in codes else when.hour
    numbers = {"d": when.day, "m": when.month, "h": hour, "s": when.second}
    numbers |= {"[h": seconds // 3600, "[m": seconds // 60, "[s": seconds}
    names = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}
    units = {i: code.strip("[")[0] for i, code in enumerate(codes) if re.fullmatch(r"\[?[ymdhs]+\]?", code)}
    # An m after hours or before seconds is minutes.
    minutes = {second for first, second in pairwise(units) if units[first] == "h"}
    minutes |= {first for first, second in pairwise(units) if units[second] == "s"}
    parts = []
    for index, code in enumerate(codes):
        if code in names:
            parts.append(when.strftime(names[code]))
        elif found := re.fullmatch(r"(\[?([dmhs]))(\2?)\]?", code):
            number = when.minute if index in minutes and found[1] == "m" else numbers.get(found[1], 0)
            parts.append(f"{number:0{len(found[3]) + 1}}")
        else:
            parts.append(_literal(tokens[index]))
    return "".join(parts).strip()
