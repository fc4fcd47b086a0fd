"""A card as Imager leaves it, and small stand-ins for what is fetched onto it."""

import hashlib
import lzma
import zipfile

IMAGER_FILES = {
    "config.txt": b"dtparam=audio=on\r\n[all]\r\n",
    "cmdline.txt": b"console=tty1 rootwait resize ds=nocloud;i=rpi-imager-1\n",
    "kernel8.img": b"kernel",
    "meta-data": b"instance-id: rpi-imager-1\n",
    "network-config": b"network:\n  version: 2\n",
    "user-data": b"#cloud-config\nhostname: marbles\nruncmd:\n- [rfkill, unblock, wifi]\n",
}
DEBIAN = {
    "base-files": "Essential: yes\nPre-Depends: libc6",
    "libc6": "Depends: libc6",
    "espeak-ng": "Depends: libc6 (>= 2.34), a-virtual-one | libsonic0:any (>= 0.1) | unrelated",
    "alsa-utils": "Depends: libc6",
    "polkitd": "Depends: libc6",
    "libsonic0": "Recommends: unrelated",
    **{f"libpython3.{minor}-dev": "Depends: unrelated" for minor in range(11, 20)},
    "unrelated": "Priority: optional",
}


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def make_wheel(folder, name, version, *requirements, tag="py3-none-any"):
    path, records = folder / f"{name}-{version}-{tag}.whl", f"{name}-{version}.dist-info"
    fields = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"]
    fields += [f"Requires-Dist: {requirement}" for requirement in requirements]
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(zipfile.ZipInfo(f"{records}/METADATA"), "\n".join(fields))
        wheel.writestr(zipfile.ZipInfo(f"{records}/WHEEL"), f"Wheel-Version: 1.0\nTag: {tag}\n")
        wheel.writestr(zipfile.ZipInfo(f"{records}/RECORD"), "")
    return path


def make_mirror(folder):
    (folder / "pool").mkdir(parents=True)
    entries = []
    for name, fields in DEBIAN.items():
        (folder / f"pool/{name}_1+b1_arm64.deb").write_text(name)
        entries.append(
            f"Package: {name}\n{fields}\nFilename: pool/{name}_1+b1_arm64.deb\n"
            f"Size: {len(name)}\nSHA256: {hashlib.sha256(name.encode()).hexdigest()}\n"
        )
    index = folder / "dists/trixie/main/binary-arm64/Packages.xz"
    index.parent.mkdir(parents=True)
    index.write_bytes(lzma.compress("\n".join(entries).encode(), preset=0))
