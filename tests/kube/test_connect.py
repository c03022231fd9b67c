"""Reaching a cluster through a proxy, or one with an old certificate authority."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
import yaml
from aiohttp.test_utils import RawTestServer
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from admission.errors import UserError
from admission.kube.client import ApiError, connect
from admission.kube.resources import PODS
from tests.support.fake_server import FakeServer, write_kubeconfig

LOOPBACK = "127.0.0.1"


@pytest.fixture(autouse=True)
def _no_proxy_of_the_host(monkeypatch):
    for name in ("http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
async def proxy():
    fake = FakeServer()
    async with RawTestServer(fake.handle, host=LOOPBACK) as running:
        fake.url = f"{LOOPBACK}:{running.port}"
        yield fake


def kubeconfig(folder, url, **cluster):
    path = write_kubeconfig(folder, url, {"token": "first"})
    config = yaml.safe_load(path.read_text())
    config["clusters"][0]["cluster"] |= {key.replace("_", "-"): value for key, value in cluster.items()}
    path.write_text(yaml.safe_dump(config))
    return path


@pytest.mark.parametrize("scheme", ["", "http://"])
@pytest.mark.parametrize("where", ["variable", "kubeconfig"])
async def test_a_proxy_needs_no_scheme(server, proxy, tmp_path, monkeypatch, scheme, where):
    written = {"proxy_url": scheme + proxy.url} if where == "kubeconfig" else {}
    if not written:
        monkeypatch.setenv("HTTP_PROXY", scheme + proxy.url)
    async with connect(kubeconfig(tmp_path, server.url, **written)) as client:
        await client.list(PODS)
    assert (len(proxy.calls), server.calls) == (1, [])


@pytest.mark.parametrize(
    ("exempt", "direct"),
    [(LOOPBACK, True), ("example.com, 127.0.0.0/8", True), ("10.0.0.0/8,::1/128", False)],
)
async def test_no_proxy_takes_addresses_and_ranges(server, proxy, tmp_path, monkeypatch, exempt, direct):
    monkeypatch.setenv("HTTP_PROXY", f"http://{proxy.url}")
    monkeypatch.setenv("NO_PROXY", exempt)
    async with connect(kubeconfig(tmp_path, server.url)) as client:
        await client.list(PODS)
    assert (bool(server.calls), bool(proxy.calls)) == (direct, not direct)


@pytest.mark.parametrize("written", ["socks5://me:secret@{}", "me:secret@{}x", "http://"])
async def test_a_proxy_that_cannot_be_used_is_named_without_its_password(
    server, proxy, tmp_path, monkeypatch, written
):
    monkeypatch.setenv("HTTP_PROXY", written.format(proxy.url))
    with pytest.raises(UserError, match="HTTP_PROXY") as caught:
        async with connect(kubeconfig(tmp_path, server.url)):
            pass
    assert "secret" not in str(caught.value)


def old_certificates(folder):
    """An authority and a server's certificate without the key identifiers that strict X.509 demands."""
    now, authority_key = datetime.now(UTC), ec.generate_private_key(ec.SECP256R1())

    def issue(name, key, extension):
        return (
            x509.CertificateBuilder()
            .subject_name(x509.Name.from_rfc4514_string(f"CN={name}"))
            .issuer_name(x509.Name.from_rfc4514_string("CN=authority"))
            .public_key(key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(now - timedelta(days=1))
            .not_valid_after(now + timedelta(days=1))
            .add_extension(extension, critical=True)
            .sign(authority_key, hashes.SHA256())
            .public_bytes(serialization.Encoding.PEM)
        )

    key = ec.generate_private_key(ec.SECP256R1())
    secret = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address(LOOPBACK))])
    folder.mkdir()
    (folder / "ca").write_bytes(issue("authority", authority_key, x509.BasicConstraints(True, None)))
    (folder / "server").write_bytes(issue("server", key, address) + secret)
    return folder


@pytest.fixture
async def old_cluster(tmp_path, monkeypatch):
    """Its URL. Every client is as strict by default as that of Python 3.13."""
    default = ssl.create_default_context

    def strict(*arguments, **options):
        context = default(*arguments, **options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", strict)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(old_certificates(tmp_path / "old") / "server")
    running = RawTestServer(FakeServer().handle, host=LOOPBACK)
    await running.start_server(ssl=tls)
    yield f"https://{LOOPBACK}:{running.port}"
    await running.close()


async def test_an_old_authority_is_trusted(old_cluster, tmp_path):
    path = kubeconfig(tmp_path, old_cluster, certificate_authority=str(tmp_path / "old" / "ca"))
    async with connect(path) as client:
        assert await client.list(PODS) == []


async def test_the_server_is_still_verified(old_cluster, tmp_path):
    other = old_certificates(tmp_path / "other") / "ca"
    async with connect(kubeconfig(tmp_path, old_cluster, certificate_authority=str(other))) as client:
        with pytest.raises(ApiError, match="its certificate is not trusted"):
            await client.list(PODS)
