"""Throwaway certificates, keys and kubeconfigs."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import trustme
import yaml
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from admission.sandbox.ports import LOOPBACK


@dataclass(frozen=True)
class Certificate:
    """The files of a loopback certificate, under the names that controller-runtime expects."""

    directory: Path

    @property
    def ca(self) -> Path:
        return self.directory / "ca.crt"

    @property
    def cert(self) -> Path:
        return self.directory / "tls.crt"

    @property
    def key(self) -> Path:
        return self.directory / "tls.key"

    @property
    def ca_bundle(self) -> str:
        return base64.b64encode(self.ca.read_bytes()).decode()


def issue_certificate(directory: Path, *names: str, authority: trustme.CA | None = None) -> Certificate:
    authority = authority or trustme.CA()
    leaf = authority.issue_cert(LOOPBACK, *names)
    directory.mkdir(parents=True, exist_ok=True)
    certificate = Certificate(directory)
    certificate.ca.write_bytes(authority.cert_pem.bytes())
    certificate.cert.write_bytes(leaf.cert_chain_pems[0].bytes())
    certificate.key.write_bytes(leaf.private_key_pem.bytes())
    return certificate


def named_authority(name: str) -> trustme.CA:
    """A CA that Kueue's certificate rotator takes for its own: RSA, and valid for `name` as a DNS name."""
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    now = datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(hours=1))
        .not_valid_after(now + timedelta(days=3650))
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
    return trustme.CA.from_pem(certificate.public_bytes(serialization.Encoding.PEM), _pem(key))


def write_signing_key(path: Path) -> Path:
    path.write_bytes(_pem(ec.generate_private_key(ec.SECP256R1())))
    return path


def write_kubeconfig(path: Path, cluster: Mapping[str, Any], token: str) -> Path:
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "sandbox", "cluster": dict(cluster)}],
        "users": [{"name": "sandbox", "user": {"token": token}}],
        "contexts": [{"name": "sandbox", "context": {"cluster": "sandbox", "user": "sandbox"}}],
        "current-context": "sandbox",
    }
    path.touch(mode=0o600)
    path.write_text(yaml.safe_dump(config))
    return path


def merge_kubeconfigs(path: Path, kubeconfigs: Mapping[str, Path]) -> Path:
    """Gives each of `write_kubeconfig`'s files a context of its own. The first is the current one."""
    parts = {name: yaml.safe_load(each.read_bytes()) for name, each in kubeconfigs.items()}
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [part["clusters"][0] | {"name": name} for name, part in parts.items()],
        "users": [part["users"][0] | {"name": name} for name, part in parts.items()],
        "contexts": [{"name": name, "context": {"cluster": name, "user": name}} for name in parts],
        "current-context": next(iter(parts)),
    }
    path.touch(mode=0o600)
    path.write_text(yaml.safe_dump(config))
    return path


def _pem(key: rsa.RSAPrivateKey | ec.EllipticCurvePrivateKey) -> bytes:
    return key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.TraditionalOpenSSL,
        serialization.NoEncryption(),
    )
