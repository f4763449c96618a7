"""The C# SDK, built for .NET Standard 2.0 from what Unity would fetch, and run on .NET and on Mono."""

import json
import re
import shutil
import tarfile
from pathlib import Path

import pytest
from tools import SDK, run

PACKAGE = SDK / "csharp"


class Toolchain:
    """The compiler and libraries inside the .NET SDK, so that nothing comes from NuGet."""

    def __init__(self) -> None:
        version, folder = re.findall(r"^(\S+) \[(.*)\]$", run("dotnet", "--list-sdks"), re.M)[-1]
        self.root = Path(folder) / version
        self.newtonsoft = self.root / "TestHostNetFramework/Newtonsoft.Json.dll"

    def compile(self, output: Path, *arguments: str | Path) -> Path:
        references = [self.root / "ref/netstandard.dll", self.root / "ref/mscorlib.dll", self.newtonsoft]
        flags = ["-nologo", "-noconfig", "-nostdlib", "-langversion:9", "-warn:9999", "-warnaserror", f"-out:{output}"]
        flags += [f"-reference:{reference}" for reference in references]
        flags += ["-target:library"] * (output.suffix == ".dll")
        run("dotnet", self.root / "Roslyn/bincore/csc.dll", *flags, *arguments)
        return output

    def library(self, package: Path, folder: Path, *flags: str) -> Path:
        for asset in package.rglob("*"):
            is_hidden = any(part.endswith("~") or part.startswith(".") for part in asset.relative_to(package).parts)
            if not is_hidden and asset.suffix != ".meta":
                assert asset.with_name(asset.name + ".meta").exists(), f"Unity would ignore {asset}"
        return self.compile(folder / "Navd.dll", *flags, *package.glob("Runtime/**/*.cs"))

    def program(self, library: Path, *sources: Path) -> Path:
        program = self.compile(library.with_name(sources[0].stem + ".exe"), f"-reference:{library}", *sources)
        framework = {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}, "rollForward": "Major"}
        program.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": framework}))
        return program

    def command(self, runtime: str, program: Path) -> list[str | Path]:
        """Puts that runtime's own build of Newtonsoft.Json beside the program."""
        shutil.copy(self.newtonsoft if runtime == "mono" else self.root / self.newtonsoft.name, program.parent)
        return [runtime, program]


@pytest.fixture(scope="module")
def toolchain():
    return Toolchain()


@pytest.fixture(scope="module")
def library(toolchain, tmp_path_factory):
    """From a tarball, with the analyzers on and every public member documented."""
    folder = tmp_path_factory.mktemp("tarball")
    run("npm", "pack", "--pack-destination", folder, cwd=PACKAGE)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        archive.extractall(folder)
    analyzers = toolchain.root / "Sdks/Microsoft.NET.Sdk/analyzers"
    flags = [
        f"-analyzer:{dll}"
        for dll in analyzers.glob("Microsoft.CodeAnalysis*.NetAnalyzers.dll")
        if "Basic" not in dll.name
    ]
    flags.append(f"-analyzerconfig:{analyzers / 'build/config/analysislevel_8_recommended.globalconfig'}")
    return toolchain.library(folder / "package", folder, f"-doc:{folder / 'Navd.xml'}", *flags)


@pytest.fixture(scope="module")
def driver(toolchain, library):
    return toolchain.program(library, PACKAGE / "Tests~/Scenario.cs")


@pytest.mark.parametrize("runtime", ["dotnet", "mono"])
def test_the_scenario(toolchain, driver, check_scenario, runtime):
    check_scenario(*toolchain.command(runtime, driver))


def test_the_unity_sample_runs_on_a_stand_in_for_the_engine(toolchain, library, url):
    sources = [PACKAGE / "Tests~/HordeRun.cs", PACKAGE / "Tests~/UnityEngine.cs", PACKAGE / "Samples~/Horde/Horde.cs"]
    assert run(*toolchain.command("mono", toolchain.program(library, *sources)), url).strip() == "caught"


def test_the_example_runs_from_a_git_clone(toolchain, git_url, check_example, tmp_path):
    run("git", "clone", git_url, tmp_path / "clone")
    package = tmp_path / "clone/sdk/csharp"
    library = toolchain.library(package, tmp_path)
    check_example(*toolchain.command("dotnet", toolchain.program(library, package / "Examples~/Quickstart.cs")))
