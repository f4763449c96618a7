// Exports a scene of the stand-in for Unity, and then runs the manual's Unity snippets in it: ExportRun URL
using System;
using System.Linq;
using Navd;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

await Expect.Refusal<InvalidOperationException>(() => SceneExport.Colliders(), "no collider");
await Expect.Refusal<InvalidOperationException>(() => SceneExport.BakedNavmesh(), "no baked navmesh");
await Expect.Refusal<ArgumentException>(() => SceneExport.BakedNavmesh(7), "no agent type 7");

var square = new Mesh
{
    vertices = new Vector3[] { new(0, 0, 0), new(0, 0, 4), new(4, 0, 4), new(4, 0, 0) },
    triangles = new[] { 0, 1, 2, 0, 2, 3 },
};
// Its own x runs along the scene's z, doubled, and its z along x, which mirrors it. It covers x 14 to 18, z 1 to 9.
var turned = new Matrix4x4 { m20 = 2, m11 = 1, m02 = 1, m03 = 14, m13 = 3, m23 = 1 };
var slope = new float[,] { { 1, 0 }, { 1, 0 } };
var hill = new TerrainData { size = new(10, 2, 10), heights = slope, solid = new[,] { { true } } };
Load(
    new BoxCollider { name = "ground", center = new(10, -0.5f, 5), size = new(20, 1, 10) },
    new MeshCollider { name = "deck", sharedMesh = square, transform = { localToWorldMatrix = turned } },
    new BoxCollider { name = "trigger", isTrigger = true },
    new BoxCollider { name = "disabled", enabled = false },
    new BoxCollider { name = "inactive", gameObject = { activeInHierarchy = false } },
    new BoxCollider { name = "crate", attachedRigidbody = new() },
    new MeshCollider { name = "no mesh" },
    new TerrainCollider { name = "no terrain" },
    new Collider { name = "of another kind" });
Load(
    new SphereCollider { name = "boulder", center = new(5, 0, 8), radius = 1.5f },
    new CapsuleCollider { name = "log", center = new(10, 0, 8), radius = 1, height = 6, direction = 0 },
    new TerrainCollider { name = "hill", terrainData = hill, transform = { localToWorldMatrix = { m03 = -10 } } });
SceneManager.Scenes.Add(new Scene { isLoaded = false });
NavMesh.Baked = new() { vertices = square.vertices, indices = square.triangles, areas = new[] { 0, 3 } };

using var client = new Client(args[0]);
var level = SceneExport.Colliders(collider => collider.name != "crate");
Expect.Equal(string.Join(" ", level.Meshes.Select(mesh => mesh.Id)), "ground deck boulder log hill");
var map = await client.UploadAsync(level);
Vector3[] tops = { new(15, 0, 8), new(15, 3, 8), new(-8, 1.6f, 1), new(5, 1.5f, 8), new(11.5f, 1, 8) };
foreach (var point in tops)
{
    Vector3? back = (await map.NearestAsync(new NearestQuery { Point = point })).Point3D();
    Expect.Equal(back.ToString(), point.ToString());
}

var navmesh = await client.UploadAsync(SceneExport.BakedNavmesh());
var ends = new Vector3[] { new(1, 0, 0.25f), new(3, 0, 0.25f) }.ToPoints();
var path = await navmesh.PathAsync(new PathQuery { From = ends[0], To = ends[1], Radius = 0.5 });
Expect.Equal(string.Join(" ", path.Points3D()), "(1.00, 0.00, 0.25) (3.00, 0.00, 0.25)");
Expect.Near(path.Cost, 2 * 2.5);

await Manual.Run(client, new Transform { position = new(2, 0, 2) }, new Transform { position = new(-8, 1.6f, 1) });

square.isReadable = false;
await Expect.Refusal<InvalidOperationException>(() => SceneExport.Colliders(), "Read/Write for the mesh of \"deck\"");
Console.WriteLine("exported");

static void Load(params object[] colliders) =>
    SceneManager.Scenes.Add(new Scene { isLoaded = true, root = new GameObject { components = colliders } });
