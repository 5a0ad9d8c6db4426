"""The commands. Each imports its own parts, so `read` loads no server and `serve` no OpenCV."""

import gc
import io
import os
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overtable.cli import adventure, deck, dice, read, rule, watch
from overtable.cli.deck import DATA_DIR, DataDir
from overtable.cli.print import print_sheets
from overtable.errors import CliError

if TYPE_CHECKING:
    from device.camera.messages import CameraChoice

app = typer.Typer(
    help="Counts the dice and keeps the books for the Tiny Epic RPG, the Epic Card Game and any other game of dice.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Camera = Annotated[
    str | None,
    typer.Option(
        metavar="pi|usb:N|phone|URL|PATH|none",
        help="URL is an MJPEG (http://) or RTSP stream. PATH is a video or a folder of photos. Default: the settings' choice, OVERTABLE_CAMERA, or pi on a Pi.",
    ),
]
Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[
    int, typer.Option(min=0, max=65535, envvar="OVERTABLE_PORT", help="0 picks a free one.")
]
Seed = Annotated[int | None, typer.Option(hidden=True, help="Makes chance repeat, for tests.")]

app.command("print")(print_sheets)
app.add_typer(deck.deck, name="deck")
app.add_typer(adventure.adventure, name="adventure")
app.command()(read.read)
app.command()(watch.watch)
app.add_typer(dice.dice, name="dice")
app.add_typer(rule.rule, name="rule")


def _camera_choice(camera: str | None, in_settings: str | None) -> "CameraChoice":
    from device.camera.addresses import checked, is_address, masked
    from device.camera.messages import CameraChoice
    from device.camera.settings import SOURCES
    from device.panel.pins import on_a_pi

    camera = camera or in_settings or os.environ.get("OVERTABLE_CAMERA")
    camera = camera or ("pi" if on_a_pi() else "none")
    if re.fullmatch(SOURCES, camera):
        return CameraChoice(camera.lower())
    if is_address(camera):
        try:
            return CameraChoice.of(checked(camera))
        except ValueError as error:
            raise CliError(f"--camera: {error}") from None
    if Path(camera).exists():
        return CameraChoice("path", camera)
    raise CliError(
        f"--camera {masked(camera)}: no such file or folder, and not pi, usb:N, phone, none, or an http:// or rtsp:// address"
    )


@app.command()
def serve(
    camera: Camera = None,
    host: Host = "0.0.0.0",
    port: Port = 8000,
    data_dir: DataDir = DATA_DIR,
    seed: Seed = None,
) -> None:
    """Run the kit."""
    gc.disable()  # until the imports are done
    from overtable.serve import run

    run(lambda settings: _camera_choice(camera, settings.camera.source), host, port, data_dir, seed)


@app.command()
def doctor(
    camera: Camera = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE.zip", help="Save the findings, for a bug report."),
    ] = None,
    pictures: Annotated[
        bool,
        typer.Option("--pictures", help="Put three pictures of the whole table in the report."),
    ] = False,
    port: Port = 8000,
    data_dir: DataDir = DATA_DIR,
) -> None:
    """Test each part of the kit, and say how to mend what fails."""
    from overtable.doctor.console import run
    from overtable.settings import load_settings

    in_settings = None
    with suppress(CliError):  # the doctor reports bad settings itself
        in_settings = load_settings(data_dir).camera.source
    if not run(_camera_choice(camera, in_settings), port, data_dir, report, pictures):
        raise typer.Exit(1)


@app.command()
def demo(
    host: Host = "0.0.0.0",
    port: Port = 8000,
    data_dir: Annotated[
        Path | None,
        typer.Option(help="Keep the demo's game here. Default: start afresh each time."),
    ] = None,
    seed: Seed = None,
) -> None:
    """Run the whole kit on a simulated table, with a party already seated."""
    from overtable.demo import simulated_camera
    from overtable.serve import run

    with tempfile.TemporaryDirectory(
        prefix="overtable-demo-", ignore_cleanup_errors=True
    ) as scratch:
        folder = data_dir or Path(scratch)
        run(lambda settings: simulated_camera(folder, seed), host, port, folder, seed)


@app.command()
def invite(port: Port = 8000, data_dir: DataDir = DATA_DIR) -> None:
    """Print a link that makes one more device a GM's."""
    from table import invitations
    from webui.addresses import address_for

    if not (data_dir / "overtable.db").exists():
        raise CliError(f"no kit keeps its games in {data_dir}; name its folder with --data-dir")
    try:
        print(f"{address_for('0.0.0.0', port)}#gm={invitations.invite(data_dir)}")
    except OSError as error:
        raise CliError(f"can't write to the data folder {data_dir}: {error.strerror}") from error


def main() -> None:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # it would search every package
    # Vision's matrices are small: more threads only take cores from the game.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # OpenCV reads this once. A bad video gets our one line alone, and a camera's password no line.
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # a file or a pipe would get the local code page
    try:
        app(prog_name="overtable")
    except CliError as trouble:
        from device.camera.addresses import masked

        sys.exit(f"overtable: {masked(str(trouble))}")
