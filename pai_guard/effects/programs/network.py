"""Programs that download and upload."""

import os
import re
from collections.abc import Iterable
from urllib.parse import unquote

from pai_guard.effects.call import Call
from pai_guard.effects.roles import apply_option_roles
from pai_guard.effects.stream import OPAQUE, Stream
from pai_guard.shell.marks import FETCHED, NAME

_DOWNLOAD = Stream(FETCHED)
_STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1")
_CURL_FILES = {
    "--data": re.compile(r"@(.+)"),
    "--header": re.compile(r"@(.+)"),
    "--data-urlencode": re.compile(r"[^=@]*@(.+)"),
    "--form": re.compile(r'[^=]*=[@<]"?([^;"]+).*'),
}
_HTTPIE_FILE = re.compile(r"[\w.\[\]-]*(?::?=|:)?@([^;]+).*")
_SOCAT_ADDRESS = re.compile(r"(?:(file|g?open|exec|system):)?([^,]+).*", re.IGNORECASE)
_WHOLESALE_ENDPOINT = re.compile(r"(https?://)?(api\.github\.com/repos/[^/]+/[^/]+|[^/]+:9200/(_all|\*))/?(\?.*)?")
_MANAGEMENT_HOST = re.compile(
    r"(https?://)?([^/]+:9200|[^/]+\.googleapis\.com|management\.azure\.com|api\.(cloudflare|digitalocean|heroku|vercel"
    r"|netlify|supabase|render|linode)\.com|api\.hetzner\.cloud|api\.machines\.dev)/(?!_search|.*/_doc/)."
)


def curl(call: Call) -> Stream:
    args = call.args
    apply_option_roles(call)
    for option, pattern in _CURL_FILES.items():
        for match in filter(None, map(pattern.fullmatch, args.values(option))):
            call.read(match[1])
    urls = args.operands + args.values("--url")
    _request(call, args.value("--request"), urls)
    files = args.values("--output")
    if args.has("--remote-name"):
        files += map(_remote_name, urls[len(files) :])
    return _save(call, args.value("--output-dir"), files or ["-"])


def wget(call: Call) -> Stream:
    args = call.args
    apply_option_roles(call)
    _request(call, args.value("--method"), args.operands)
    if args.has("--output-document"):
        return _save(call, None, args.values("--output-document"))
    return _save(
        call, args.value("--directory-prefix"), () if args.has("--spider") else map(_remote_name, args.operands)
    )


def httpie(call: Call) -> None:
    apply_option_roles(call)
    method, *rest = call.args.operands or [""]
    _request(call, method, rest[:1])
    for match in filter(None, map(_HTTPIE_FILE.fullmatch, rest)):
        call.read(match[1])


def socat(call: Call) -> None:
    for match in filter(None, map(_SOCAT_ADDRESS.fullmatch, call.args.operands)):
        if (match[1] or "").lower() in ("exec", "system"):
            call.run_shell(match[2], stdin=_DOWNLOAD)
        elif ":" not in match[2]:
            call.guess(match[2])


def _request(call: Call, method: str | None, urls: list[str]) -> None:
    is_delete = (method or "").upper() == "DELETE"
    for url in urls:
        if url.lower().startswith("file:"):
            call.read(unquote(re.sub(r"^(//(localhost)?)?", "", url[len("file:") :])))
        elif is_delete and _WHOLESALE_ENDPOINT.fullmatch(url):
            call.hazard("cloud.api-destroy")
        elif is_delete and _MANAGEMENT_HOST.match(url):
            call.hazard("cloud.api-delete")


def _remote_name(url: str) -> str:
    path = re.split("[?#]", url)[0].split("://")[-1]
    return path.rpartition("/")[2] if "/" in path and not path.endswith("/") else NAME


def _save(call: Call, folder: str | None, files: Iterable[str]) -> Stream:
    output = OPAQUE
    for file in files:
        if file in _STANDARD_OUTPUT:
            output = _DOWNLOAD
        else:
            call.write(os.path.join(folder or "", file), content=_DOWNLOAD)
    return output
