"""Finding the proxy for a server, from the variables as kubectl and gcloud read them."""

from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies, proxy_bypass

from yarl import URL

from admission.errors import UserError


def proxy_for(server: URL) -> str | None:
    """Raises UserError for a proxy that cannot be used."""
    proxies, host = getproxies(), server.host or ""
    if server.scheme not in proxies or proxy_bypass(host) or _in_a_range(host, proxies.get("no", "")):
        return None
    return proxy_url(proxies[server.scheme], f"{server.scheme.upper()}_PROXY")


def proxy_url(written: str, where: str) -> str:
    """Check a proxy's address. One without a scheme speaks HTTP."""
    with suppress(ValueError):
        url = URL(written if "://" in written else f"http://{written}")
        if url.scheme in ("http", "https") and url.host and url.port:
            return str(url)
    # Not quoted back, as it may hold a password.
    raise UserError(f"{where} is not an HTTP or HTTPS proxy. Write it like http://localhost:8888.")


def _in_a_range(host: str, no_proxy: str) -> bool:
    for entry in no_proxy.split(","):
        with suppress(ValueError):
            if ip_address(host) in ip_network(entry.strip(), strict=False):
                return True
    return False
