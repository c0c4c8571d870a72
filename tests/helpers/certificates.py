"""Certificates for loopback servers, good and bad."""

import datetime
import ipaddress
import ssl
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def self_signed(address="127.0.0.1", days_left=1):
    """A server's context. Its certificate is written to cert.pem, for a client to trust."""
    key, pem = ec.generate_private_key(ec.SECP256R1()), serialization.Encoding.PEM
    name = x509.Name.from_rfc4514_string("CN=test")
    end = datetime.datetime.now(datetime.UTC) + datetime.timedelta(days_left)
    hosts = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))])
    draft = x509.CertificateBuilder(
        name, name, key.public_key(), 1, end - datetime.timedelta(9), end
    )
    certificate = draft.add_extension(hosts, False).sign(key, hashes.SHA256())
    Path("cert.pem").write_bytes(certificate.public_bytes(pem))
    Path("key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    return context
