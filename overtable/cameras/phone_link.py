"""Lets one phone in as the camera. TLS is loaded only once a phone is wanted."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import asdict
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from device.camera.messages import PhonePicture
from device.camera.process import CameraProcess
from gamekit.errors import Forbidden, Malformed, Refused
from overtable.cameras.store import CameraStore
from table.aim_advice import for_aiming
from table.invitations import digest
from table.session import Table
from table.store import NotSaved
from webui.addresses import own_ips
from webui.cameras import PictureHeader

if TYPE_CHECKING:
    from webui.tls_server import TlsServer

USUAL_PORT = 8443
CODE_S = 15 * 60
_CERTIFICATE = "certificate.pem"
_log = logging.getLogger(__name__)


class PhoneLink:
    def __init__(
        self,
        table: Table,
        camera: CameraProcess,
        store: CameraStore,
        host: str,
        find_address: Callable[[], str],
        use_new_phone: Callable[[], None],
    ) -> None:
        """`host` is the address that the kit listens on."""
        self._table, self._camera, self._store = table, camera, store
        self._host, self._find_address, self._use_new_phone = host, find_address, use_new_phone
        self._server: TlsServer | None = None
        self._code: tuple[str, float] | None = None
        self._lock, self._is_closed = threading.Lock(), False

    @property
    def is_paired(self) -> bool:
        return self._store.known.phone is not None

    @property
    def is_inviting(self) -> bool:
        return bool((code := self._code) and self._table.clock() < code[1])

    def resume(self) -> None:
        """Listens for the phone that was let in earlier. It does not wait."""

        def listen() -> None:
            try:
                with self._lock:
                    self._listen()
            except (Refused, NotSaved) as error:
                _log.warning("the phone's page is not served: %s", error)

        threading.Thread(target=listen, name="phone listener", daemon=True).start()

    def invite(self) -> str:
        """A link that lets one phone in. It replaces the last."""
        with self._lock:
            name, port = self._listen()
            self._code = (code := secrets.token_urlsafe(12), self._table.clock() + CODE_S)
        return f"https://{f'[{name}]' if ':' in name else name}:{port}/?code={code}"

    def forget(self) -> None:
        with self._lock:
            self._store.change(phone=None)
            self._code = None

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._server:
                self._server.close()

    def _listen(self) -> tuple[str, int]:
        if self._is_closed:
            raise Refused("The kit is restarting.")
        from overtable.cameras.certificate import fits, new_certificate
        from webui.phone_app import create_phone_app
        from webui.tls_server import TlsServer

        name, file = (
            urlsplit(self._find_address()).hostname or "",
            self._store.folder / _CERTIFICATE,
        )
        # Until the Wi-Fi is up the kit knows only its loopback address, which no phone used.
        is_known = self._host not in ("0.0.0.0", "::") or bool(own_ips())
        try:
            if not file.exists() or (
                is_known and not fits(file.read_bytes(), name, datetime.now(UTC))
            ):
                self._store.write(_CERTIFICATE, new_certificate([name, *own_ips()]))
            if self._server:
                self._server.use_certificate(file)
            else:
                port = self._store.known.port or USUAL_PORT
                self._server = TlsServer(create_phone_app(self), self._host, port, file)
        except OSError as error:
            cause = error.strerror or str(error)
            raise Refused(f"The kit can't serve the phone's page: {cause}.") from error
        return name, self._server.port

    def claim(self, code: str, key: str) -> None:
        with self._lock:
            if self._use_up(code):
                self._store.change(phone=digest(key), port=self._server and self._server.port)
            elif not self._is_the_phone(key):  # whose first answer may have been lost
                raise Forbidden(
                    "This code has been used, or is too old. On the tablet, choose Camera, then Use a phone."
                )

    def _use_up(self, code: str) -> bool:
        waiting = self._code[0] if self._code and self.is_inviting else None
        if not waiting or not secrets.compare_digest(digest(code), digest(waiting)):
            return False
        self._use_new_phone()
        self._code = None
        return True

    def _is_the_phone(self, key: str) -> bool:
        return secrets.compare_digest(digest(key), self._store.known.phone or "")

    def admit(self, key: str) -> None:
        if not self._is_the_phone(key):
            raise Forbidden(
                "This phone is not the camera. On the tablet, choose Camera, then Use a phone."
            )
        if self._camera.choice.source != "phone":
            raise Refused(
                "This phone is not in use. It waits until the GM picks it again, under Camera."
            )

    def show(self, header: PictureHeader, jpeg: bytes) -> dict[str, Any] | None:
        picture = PhonePicture(
            header.session,
            header.t,
            time.monotonic(),
            (header.width, header.height),
            (header.left, header.top),
            jpeg,
            header.settled,
            header.holds_focus,
        )
        if isinstance(orders := self._camera.from_phone(picture), str):
            raise Malformed(orders)
        return asdict(orders) if orders else None

    def aim(self) -> dict[str, Any]:
        if self._camera.status.status != "ok" or not (seen := self._camera.survey()):
            return {"findings": [], "trays": []}
        known = [] if seen.all_is_tray else [tray.corners for tray in seen.trays]
        return {
            "findings": [
                asdict(one) for one in for_aiming(seen, bool(self._table.snapshot.game.dice))
            ],
            "trays": known or ([seen.aim.tray] if seen.aim and seen.aim.tray else []),
        }
