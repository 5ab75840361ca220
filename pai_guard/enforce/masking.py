"""Hiding the secrets in a text that is to be stored, shown or sent to a model."""

import re
from collections.abc import Mapping

from pai_guard.effects.environment import is_secret

MASK = "***"
_SHORTEST_KNOWN_VALUE = 8
_LONGEST_SECRET = 8192

_NAME = (
    r"(?:secret|token|passw(?:or)?d|passphrase|(?<![a-z])pass|[a-z_]pwd|credentials?|(?<![a-z])auth|cookie|signature"
    r"|(?<![a-z])(?:sig|pat)|(?:api|access|account|private|secret|signing|encryption|master)-?key|[_.-]key)"
    r"(?:[_-](?:key|base|value|id|string|\d+|prod|production|live|stag(?:e|ing)|dev|test|old|new)){0,3}"
)
# A value that starts with `$` only names a secret.
_QUOTED = r"""(?:"(?!\$)(?:[^"\\]|\\.)*"?|\$?'[^']*'?)"""
_VALUE = rf"""(?P<secret>{_QUOTED}++|\\"(?!\$)[^"\\]*|[^\s"'$`;&|<>()=\\](?:\\ |[^\s"'`;&|<>])*)"""
_ASSIGNS = r"""(?:\\?["'])?\]?(?: *(?::=|=>) *|(?:: *\w+)? += +(?=["'])| += +| ?= ?|: *)"""
_SAME_COMMAND = r"\b[^\n;|&]{0,300}?\s"
_READS_A_SECRET = r"(?:sudo -S|[^\n;|&]{0,300}?--(?:password-stdin|with-token))"
_KNOWN_FORMS = (
    r"(?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_(?:live|test)_|whsec_|xox[a-z]-|xapp-|npm_(?!config|package)|pypi-Ag"
    r"|hf_|dop_v1_|AIza|hvs\.)[\w-]{16,}|(?:AKIA|ASIA)[A-Z0-9]{16}|(?:eyJ[\w-]{8,}|ya29|SG)\.[\w.-]{20,}"
)
# Each pattern comes with words of which the text must hold one, since most texts hold none.
_PATTERNS = (
    (("private key",), r"(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?P<secret>.*?)(?=-----END|\Z)"),
    (("",), rf"(?<![\w-])(?P<secret>{_KNOWN_FORMS})"),
    (("://",), r"://[^\s/:@]*:(?P<secret>[^\s/$][^\s/]*)@"),
    (("://",), r"://[\w.-]+:(?!\d+/)(?P<secret>[^\s$@:][^\s@:]{0,200})@"),
    (("://",), r"://(?P<secret>[\w-]{20,})@"),
    (("hooks",), r"(?:hooks\.slack\.com/services|/api/webhooks)/(?P<secret>[\w/-]+)"),
    (("bearer",), r"(?i)\bbearer +(?P<secret>[\w.~+/=-]{8,})"),
    (("authorization",), r"""(?i)authorization[\\"']*: *[\\"']*+(?:[a-z]+ +)?+(?P<secret>[^\s"'$\\]+)"""),
    (("cookie:",), r"""(?i)cookie: *(?P<secret>[^\n"'$]+)"""),
    (("=", ":"), rf"(?i){_NAME}{_ASSIGNS}{_VALUE}"),
    (("key=",), rf"(?:[?&]key|\bKEY)={_VALUE}"),
    (("</",), rf"(?i)<\w{{0,40}}?{_NAME}>(?P<secret>[^<$]+)</"),
    (("--", "_"), rf"(?i)(?<!\S)(?:--|\w{{1,40}}_)[\w-]{{0,40}}?(?:{_NAME}) +(?![-/]){_VALUE}"),
    ((" set ",), rf" set +[A-Z\d_]{{1,80}}_KEY +(?![-/]){_VALUE}"),
    (("curl",), rf"""\bcurl{_SAME_COMMAND}(?:-[a-zA-Z]*u|--user)[ =]?["']?[^\s:]*:(?P<secret>[^\s"'$]+)"""),
    (("curl",), rf"""\bcurl{_SAME_COMMAND}(?:-[a-zA-Z]*u|--user)[ =]?["']?(?P<secret>[\w-]{{16,}}):["']?(?!\S)"""),
    (("curl",), rf"""\bcurl{_SAME_COMMAND}-b +["']?[\w-]+=(?P<secret>[^\s"'$]+)"""),
    (("-stdin", "sudo -s", "--with-token"), rf"\b(?:echo|printf) +(?:-n +|'%s' +)?{_VALUE} *\| *{_READS_A_SECRET}"),
    (("openssl",), rf"\bopenssl{_SAME_COMMAND}-k +{_VALUE}"),
    (("zip", "sqlcmd"), rf"\b(?:(?:un)?zip|sqlcmd){_SAME_COMMAND}-P *{_VALUE}"),
    (("mysql", "mariadb"), rf"\b(?:mysql|mariadb)\w*{_SAME_COMMAND}-p{_VALUE}"),
    (("sshpass", "login", "mongo"), rf"\b(?:sshpass|login|mongo\w*){_SAME_COMMAND}-p *{_VALUE}"),
    (("redis-cli",), rf"\bredis-cli{_SAME_COMMAND}-a +{_VALUE}"),
    (("secret set",), rf"\bsecret set{_SAME_COMMAND}(?:-b|--body)[ =]{_VALUE}"),
    (("password", "identified"), r"(?i)\b(?:password|identified by) +(?P<secret>'[^']*')"),
)


def masked(text: str, env: Mapping[str, str] | None = None, limit: int | None = None) -> str:
    """Hide what looks like a credential, and the values of the variables of `env` that are named like one.

    A text that is longer than `limit` is cut afterwards, so that no half of a secret is left at its end.
    """
    is_cut = limit is not None and len(text) > limit + _LONGEST_SECRET
    if limit is not None:
        text = text[: limit + _LONGEST_SECRET]
    for name, value in (env or {}).items():
        if len(value) >= _SHORTEST_KNOWN_VALUE and value in text and is_secret(name, value):
            text = text.replace(value, MASK)
    lowered = text.lower()
    for words, pattern in _PATTERNS:
        if any(word in lowered for word in words):
            text = re.sub(pattern, _hide, text)
    return text[: limit - 1] + "…" if limit is not None and (is_cut or len(text) > limit) else text


def _hide(match: re.Match[str]) -> str:
    start, end = match.span("secret")
    return match.string[match.start() : start] + MASK + match.string[end : match.end()]
