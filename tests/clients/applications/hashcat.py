"""hashcat: password recovery, with very large kernels. It only gets hashes that are made here."""

import base64
import hashlib
import re

from workplace import Run, Workplace

PASSWORD, SALT, ROUNDS = b"sorrels", b"salt", 100


def pbkdf2(name: str) -> str:
    key = hashlib.pbkdf2_hmac(name, PASSWORD, SALT, ROUNDS)
    return f"{name}:{ROUNDS}:{base64.b64encode(SALT).decode()}:{base64.b64encode(key).decode()}"


# By hashcat's number for the kind of hash.
HASHES = {
    0: hashlib.md5(PASSWORD).hexdigest(),
    100: hashlib.sha1(PASSWORD).hexdigest(),
    1400: hashlib.sha256(PASSWORD).hexdigest(),
    1700: hashlib.sha512(PASSWORD).hexdigest(),
    17400: hashlib.sha3_256(PASSWORD).hexdigest(),
    10900: pbkdf2("sha256"),
}


def recover(place: Workplace, kind: int, *attack: str) -> Run:
    options = ["--opencl-device-types=1", "--potfile-disable", "--quiet", f"--hash-type={kind}"]
    run = place.run("hashcat", *options, HASHES[kind], *attack)
    run.find(f"^{re.escape(HASHES[kind])}:{PASSWORD.decode()}$")
    return run


def install(place: Workplace) -> None:
    (place.folder / "words").write_text("clover\nSORRELS\nthyme\n")
    (place.folder / "rules").write_text("r\nl\nd\n")


def check(place: Workplace) -> str:
    mask = ["--attack-mode=3", "sorr?l?l?l"]
    rules = [f"--rules-file={place.folder}/rules", f"{place.folder}/words"]
    attacks = [(kind, ["-O", *mask]) for kind in HASHES]
    attacks += [(0, mask), (0, rules), (100, ["-O", *rules])]
    for kind, attack in attacks:
        recover(place, kind, *attack)
    return f"{len(attacks)} attacks on {len(HASHES)} kinds of hash find the password"


def job(place: Workplace) -> Run:
    mask = "--markov-disable", "--custom-charset1=qrs", "?l?l?l?l?l?l?1"
    return recover(place, 1400, "-O", "--attack-mode=3", *mask)
