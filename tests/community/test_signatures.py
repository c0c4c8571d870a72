"""Signatures, and the records that move an id or an index to another key."""

import base64
import shutil
from pathlib import Path

import pytest

from kit import call, verb_mod
from landwright.base.errors import InvalidInput
from landwright.mods.content import archive
from landwright.mods.content.mod import Mod
from landwright.mods.trust import authorship, index_keys, minisign, owners
from landwright.mods.trust.minisign import SecretKey
from landwright.mods.trust.owners import Owners

ANN, BOB, KEEPER = (SecretKey(bytes([n] * 8), bytes([n] * 32)) for n in (1, 2, 3))


def test_a_signature_names_its_key_for_one_message_only():
    signature = ANN.sign(b"hello")
    assert minisign.signer(b"hello", signature) == ANN.public
    assert minisign.signer(b"hello", signature.replace("\n", "\r\n")) == ANN.public
    assert minisign.signer(b"hello!", signature) is None
    assert minisign.signer(b"hello", signature.replace(ANN.public, BOB.public)) is None


@pytest.mark.parametrize("line", [1, 3])
def test_no_changed_byte_of_a_signature_passes(line):
    lines = ANN.sign(b"hello").splitlines()
    for place in range(len(raw := base64.b64decode(lines[line]))):
        changed = bytearray(raw)
        changed[place] ^= 1
        lines[line] = base64.b64encode(changed).decode()
        assert minisign.signer(b"hello", "\n".join(lines)) is None


@pytest.mark.parametrize("junk", [None, 7, "", "a\nb\nc\nd", "\ud800\n" * 4, "é\n" * 4, "x" * 2000])
def test_junk_is_nobodys_signature(junk):
    assert minisign.signer(b"hello", junk) is None


def test_copying_a_keys_number_gains_nothing():
    copycat = SecretKey(ANN.number, BOB.seed)
    assert minisign.signer(b"hello", copycat.sign(b"hello")) not in (ANN.public, None)


def test_a_public_key_may_come_with_its_comment():
    assert minisign.public_key(f"untrusted comment: mine\n{ANN.public}\n") == ANN.public
    for wrong in ("", ANN.public[:-1], "A" * 56):
        with pytest.raises(InvalidInput, match="key show"):
            minisign.public_key(wrong)


def test_an_authors_signature_travels_with_the_mod_and_leaves_its_hash():
    mod = Mod.read(verb_mod("hill", "height += 1"))
    Path("hill.zip").write_bytes(archive.pack(authorship.signed(mod, ANN).content.packed))
    archive.write_folder((signed := Mod.read(Path("hill.zip"))).content, folder := Path("copy"))
    assert (authorship.signer(mod), signed.hash) == (None, mod.hash)
    assert authorship.signer(Mod.read(folder)) == ANN.public
    (folder / "plugin.py").write_text("pass")
    assert authorship.signer(Mod.read(folder)) is None


def test_a_change_of_owners_holds_only_in_its_index_and_place_and_for_its_keys():
    record = owners.change("i", "hill", 1, Owners(BOB.public), ANN)
    assert owners.signer("i", "hill", 1, record) == ANN.public
    for elsewhere in (("j", "hill", 1), ("i", "dale", 1), ("i", "hill", 2)):
        assert owners.signer(*elsewhere, record) is None
    assert owners.signer("i", "hill", 1, record | {"coauthors": [KEEPER.public]}) is None


def test_each_index_key_is_named_by_the_one_before():
    chain = [{"key": KEEPER.public}, index_keys.succession("i", 1, ANN.public, KEEPER)]
    assert index_keys.is_unbroken("i", [*chain, index_keys.succession("i", 2, BOB.public, ANN)])
    by_retired = index_keys.succession("i", 2, BOB.public, KEEPER)
    assert not index_keys.is_unbroken("i", [*chain, by_retired])
    assert not index_keys.is_unbroken("j", chain)
    assert not index_keys.is_unbroken("i", [*chain, {"key": BOB.public}])


@pytest.mark.skipif(not shutil.which("minisign"), reason="install minisign to compare with it")
def test_minisign_verifies_our_signature():
    Path("message").write_bytes(b"hello")
    Path("message.minisig").write_text(ANN.sign(b"hello"))
    assert f"signed by {ANN.public}" in call("minisign", "-Vm", "message", "-P", ANN.public).stdout
