"""Why a server gave no answer, without the HTTP library's wording."""

import os
import socket
import ssl

import aiohttp


def why_unanswered(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        why = getattr(error.certificate_error, "verify_message", None) or "it cannot be verified"
        return f"its certificate is not trusted ({why.rstrip('.')})"
    proxy = " at the proxy" if isinstance(error, aiohttp.ClientProxyConnectionError) else ""
    match error.os_error if isinstance(error, aiohttp.ClientConnectorError) else error:
        case TimeoutError():
            return "timed out"
        case socket.gaierror():
            return f"the host name is not known{proxy}"
        case ssl.SSLError() | aiohttp.ClientSSLError():
            return f"the TLS handshake failed{proxy}"
        case OSError(errno=int(number)):
            return os.strerror(number).lower() + proxy
        case aiohttp.ClientHttpProxyError(status=status):
            return f"the proxy refused with status {status}"
        case aiohttp.InvalidURL():
            return "that is not a valid URL"
        case aiohttp.ClientResponseError():
            return "the reply is not HTTP"
        case aiohttp.ClientError():
            return "the connection was closed"
        case ValueError():
            return "the reply is not JSON"
        case cause:
            return str(cause) or "the connection was closed"
