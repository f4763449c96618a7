"""The C# SDK: installed as the manual says, built for .NET Standard 2.0 and for Unity, and run on .NET and on Mono."""

import json
import re
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
from harness import ROOT
from tools import SDK, run

PACKAGE = SDK / "csharp"
TESTS = PACKAGE / "Tests~"
DOTNET_MANUAL, UNITY_MANUAL = (ROOT / "docs/sdk-csharp.md").read_text("utf-8").split("## Exporting a Unity scene")
RUNTIMES = ["dotnet", "mono"]


def snippets(text: str, language: str) -> str:
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S))


class Toolchain:
    """The compiler and libraries inside the .NET SDK and Mono, so that nothing comes from NuGet."""

    def __init__(self) -> None:
        version, folder = re.findall(r"^(\S+) \[(.*)\]$", run("dotnet", "--list-sdks"), re.M)[-1]
        self.root = Path(folder) / version
        self.newtonsoft = {
            "mono": self.root / "TestHostNetFramework/Newtonsoft.Json.dll",
            "dotnet": self.root / "Newtonsoft.Json.dll",
        }
        self.numerics = Path(shutil.which("mono")).resolve().parents[1] / "lib/mono/4.5/System.Numerics.dll"

    def compile(self, output: Path, *arguments: str | Path) -> Path:
        """Against the libraries that were compiled into the same folder before."""
        references = [self.root / "ref/netstandard.dll", self.root / "ref/mscorlib.dll", self.numerics]
        references += [self.newtonsoft["mono"], *output.parent.glob("Navd*.dll"), *output.parent.glob("Unity*.dll")]
        flags = ["-nologo", "-noconfig", "-nostdlib", "-langversion:9", "-warn:9999", "-warnaserror", f"-out:{output}"]
        flags += [f"-reference:{reference}" for reference in references]
        flags += ["-target:library"] * (output.suffix == ".dll")
        run("dotnet", self.root / "Roslyn/bincore/csc.dll", *flags, *arguments)
        return output

    def program(self, folder: Path, *sources: Path) -> Path:
        program = self.compile(folder / f"{sources[0].stem}.exe", *sources)
        framework = {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}, "rollForward": "Major"}
        program.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": framework}))
        return program

    def command(self, runtime: str, program: Path) -> list[str | Path]:
        """Puts that runtime's own build of Newtonsoft.Json beside the program."""
        shutil.copy(self.newtonsoft[runtime], program.parent)
        return [runtime, program]

    def stand_in_for_nuget(self, folder: Path) -> None:
        """Gives the projects under this folder a feed that has only the .NET SDK's own copy of Newtonsoft.Json."""
        fields = "<id>Newtonsoft.Json</id><version>13.0.3</version><authors>-</authors><description>-</description>"
        with zipfile.ZipFile(folder / "Newtonsoft.Json.13.0.3.nupkg", "w") as package:
            package.writestr("Newtonsoft.Json.nuspec", f"<package><metadata>{fields}</metadata></package>")
            package.write(self.newtonsoft["dotnet"], "lib/net6.0/Newtonsoft.Json.dll")
        sources = '<packageSources><clear/><add key="local" value="."/></packageSources>'
        cache = '<config><add key="globalPackagesFolder" value="packages"/></config>'
        (folder / "nuget.config").write_text(f"<configuration>{sources}{cache}</configuration>")


@pytest.fixture(scope="module")
def toolchain():
    return Toolchain()


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """From a tarball, as Unity may fetch it."""
    folder = tmp_path_factory.mktemp("tarball")
    run("npm", "pack", "--pack-destination", folder, cwd=PACKAGE)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        archive.extractall(folder)
    return folder / "package"


@pytest.fixture(scope="module")
def plain(toolchain, package, tmp_path_factory):
    """A folder with the library as it is outside Unity."""
    return toolchain.compile(tmp_path_factory.mktemp("plain") / "Navd.dll", *package.glob("Runtime/**/*.cs")).parent


@pytest.fixture(scope="module")
def unity(toolchain, package, tmp_path_factory):
    """A folder with the assemblies that Unity would make, with the analyzers on and every public member documented."""
    folder = tmp_path_factory.mktemp("unity")
    analyzers = toolchain.root / "Sdks/Microsoft.NET.Sdk/analyzers"
    flags = [
        f"-analyzer:{dll}"
        for dll in analyzers.glob("Microsoft.CodeAnalysis*.NetAnalyzers.dll")
        if "Basic" not in dll.name
    ]
    flags.append(f"-analyzerconfig:{analyzers / 'build/config/analysislevel_8_recommended.globalconfig'}")
    flags += [f"-doc:{folder / 'Navd.xml'}", "-define:UNITY_5_3_OR_NEWER"]
    toolchain.compile(folder / "UnityEngine.dll", TESTS / "UnityEngine.cs")
    toolchain.compile(folder / "Navd.dll", *flags, *package.glob("Runtime/**/*.cs"))
    toolchain.compile(
        folder / "Navd.Unity.dll", *flags, package / "Runtime/AssemblyInfo.cs", *package.glob("Unity/*.cs")
    )
    return folder


@pytest.fixture(scope="module")
def driver(toolchain, plain):
    return toolchain.program(plain, TESTS / "Scenario.cs")


@pytest.fixture(scope="module")
def checks(toolchain, plain):
    return toolchain.program(plain, *TESTS.glob("Checks/*.cs"), TESTS / "Expect.cs")


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_the_scenario(toolchain, driver, check_scenario, runtime):
    check_scenario(*toolchain.command(runtime, driver))


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize("topic", ["Calls", "Points", "Drawing", "Levels"])
def test_the_checks(toolchain, checks, url, topic, runtime):
    written = re.findall(r"^    public static [\w ]+ (\w+)\(", (TESTS / f"Checks/{topic}.cs").read_text("utf-8"), re.M)
    assert sorted(run(*toolchain.command(runtime, checks), topic, url).split()) == sorted(written)


def test_unity_has_one_meta_file_for_each_asset(package):
    paths = {path.relative_to(package).as_posix() for path in package.rglob("*")}
    shown = {path for path in paths if "~" not in path}
    assert {f"{path}.meta" for path in shown if not path.endswith(".meta")} == {p for p in shown if p.endswith(".meta")}


def test_the_unity_sample_runs_on_a_stand_in_for_the_engine(toolchain, unity, url):
    program = toolchain.program(unity, TESTS / "HordeRun.cs", TESTS / "Expect.cs", PACKAGE / "Samples~/Horde/Horde.cs")
    assert run(*toolchain.command("mono", program), url).strip() == "caught"


def test_a_scene_of_the_stand_in_is_exported(toolchain, unity, url, tmp_path):
    (tmp_path / "Manual.cs").write_text(
        "using Navd; using UnityEngine; static class Manual {"
        "public static async System.Threading.Tasks.Task Run(Client client, Transform player, Transform target) {"
        + snippets(UNITY_MANUAL, "csharp")
        + "Expect.Equal(corners[corners.Length - 1].ToString(), target.position.ToString()); }}"
    )
    program = toolchain.program(unity, TESTS / "ExportRun.cs", TESTS / "Expect.cs", tmp_path / "Manual.cs")
    assert run(*toolchain.command("mono", program), url).strip() == "exported"


def test_a_stock_project_follows_the_manual(toolchain, git_url, url, check_example, tmp_path):
    toolchain.stand_in_for_nuget(tmp_path)
    run("bash", "-ec", snippets(DOTNET_MANUAL, "sh").replace("REPOSITORY", git_url), cwd=tmp_path)
    game = tmp_path / "game"
    project, program = game / "game.csproj", game / "Program.cs"

    def build() -> list[str | Path]:
        run("dotnet", "build", "-warnaserror", "--disable-build-servers", cwd=game)
        return ["dotnet", next(game.glob("bin/Debug/*/game.dll"))]

    project.write_text(project.read_text().replace("</Project>", snippets(DOTNET_MANUAL, "xml") + "</Project>"))
    program.write_text(snippets(DOTNET_MANUAL, "csharp").replace("http://127.0.0.1:7878", url))
    lines = run(*build(), cwd=game).splitlines()
    assert lines[:2] == ["complete path to <28.0, 3.3, 12.0>", "3 spots can be reached"]
    assert len(lines) == 62 and all(re.fullmatch(r"scout at <[\d., -]+> is (idle|moving)", line) for line in lines[2:])

    # The example, with the clone beside the project and not inside it.
    clone = (game / "navd").rename(tmp_path / "navd")
    project.write_text(project.read_text().replace('"navd/', '"../navd/'))
    program.write_text((clone / "sdk/csharp/Examples~/Quickstart.cs").read_text("utf-8"))
    check_example(*build())
