"""A folder of certificates and secrets, for the API and for the cluster."""

import datetime
import ipaddress
import secrets
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from irwatch.errors import BadInputError, DuplicateError
from irwatch.util.files import require
from workers.transport.connection import TlsFiles

VALID_DAYS = 3650
MIN_SECRET_LENGTH = 16
SECRETS = ("admin.token", "guard.token", "read.token", "ray.token", "redis.password")


@dataclass(frozen=True)
class Credentials:
    folder: Path

    @property
    def tls(self) -> TlsFiles:
        return TlsFiles(
            self.folder / "ca.pem", self.folder / "server.pem", self.folder / "server.key"
        )

    def hosts(self) -> list[str]:
        """The names and addresses that the certificate is for."""
        from cryptography import x509

        try:
            certificate = x509.load_pem_x509_certificate(require(self.tls.certificate).read_bytes())
        except ValueError:
            raise BadInputError(f"{self.tls.certificate} holds no PEM certificate") from None
        return [
            str(name.value)
            for extension in certificate.extensions
            if isinstance(extension.value, x509.SubjectAlternativeName)
            for name in extension.value
            if isinstance(name, x509.DNSName | x509.IPAddress)
        ]

    def secrets(self, name: str) -> list[str]:
        """A file's secrets, one a line."""
        found = require(self.folder / name).read_text("utf-8-sig").split()
        if not found or min(map(len, found)) < MIN_SECRET_LENGTH:
            raise BadInputError(
                f"{self.folder / name} must hold secrets of at least {MIN_SECRET_LENGTH} characters"
            )
        return found


def make_certificates(hosts: Sequence[str]) -> tuple[bytes, bytes, bytes]:
    """A new authority, whose key is thrown away, signs one certificate for all of `hosts`.

    Returns the two certificates and that one's key, as PEM.
    """
    # Imported here: most of the service's processes only read these files.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    names: list[x509.GeneralName] = []
    for host in dict.fromkeys([*hosts, "localhost", "127.0.0.1", "::1"]):
        try:
            names.append(x509.IPAddress(ipaddress.ip_address(host)))
        except ValueError:
            names.append(x509.DNSName(host.encode("idna").decode()))
    authority_key, server_key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    now = datetime.datetime.now(datetime.UTC)

    def certificate(
        name: str, key: ec.EllipticCurvePrivateKey, extension: x509.ExtensionType
    ) -> bytes:
        is_authority = key is authority_key
        signed = (
            x509.CertificateBuilder()
            .subject_name(x509.Name.from_rfc4514_string(f"CN={name}"))
            .issuer_name(x509.Name.from_rfc4514_string("CN=irwatch authority"))
            .public_key(key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(now - datetime.timedelta(days=1))
            .not_valid_after(now + datetime.timedelta(days=VALID_DAYS))
            .add_extension(x509.BasicConstraints(is_authority, None), critical=True)
            .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False)
            .add_extension(
                x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key()),
                False,
            )
            .add_extension(extension, critical=is_authority)
            .sign(authority_key, hashes.SHA256())
        )
        return signed.public_bytes(serialization.Encoding.PEM)

    signs_certificates = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
    return (
        certificate("irwatch authority", authority_key, signs_certificates),
        certificate("irwatch", server_key, x509.SubjectAlternativeName(names)),
        server_key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        ),
    )


def make_credentials(folder: Path, hosts: Sequence[str]) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise DuplicateError(f"{folder} is not empty; credentials are never overwritten")
    files = dict(zip(astuple(Credentials(folder).tls)[:3], make_certificates(hosts), strict=True))
    files |= {folder / name: f"{secrets.token_hex(32)}\n".encode() for name in SECRETS}
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for path, content in files.items():
        path.touch(mode=0o600)
        path.write_bytes(content)
