using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;
using Navd;

internal static class Levels
{
    private static readonly Matrix4x4 Mirror = Matrix4x4.CreateScale(-1, 1, 1);
    // Clockwise from above in Unity's axes, which is its front there.
    private static readonly Vector3[] Square = { new(0, 0, 0), new(0, 0, 1), new(1, 0, 1), new(1, 0, 0) };
    private static readonly int[] Halves = { 0, 1, 2, 0, 2, 3 };

    // navd forgives much that is wound inside out, so its answers alone would not show it.
    public static void EverySolidIsClosedAndFacesOutwardsMirroredOrNot()
    {
        foreach (var scale in new Vector3[] { new(1, 2, 3), new(-1, 2, 3), new(-1, -2, 3), new(-1, -2, -3) })
        {
            var toWorld = Matrix4x4.CreateScale(scale) * Matrix4x4.CreateFromYawPitchRoll(1, 2, 3) * Move(5, 6, 7);
            var (level, center) = (new LevelBuilder(), new Vector3(1, 0, 2));
            level.AddBox("box", toWorld, center, new Vector3(1, -2, 4));
            level.AddSphere("sphere", toWorld, center, 1);
            level.AddCapsule("long", toWorld, center, 0.5f, 10, 2);
            level.AddCapsule("stubby", toWorld, center, 1, 1, 0);
            var (ball, middle) = (4 * Math.PI / 3, Vector3.Transform(center, toWorld));
            var volumes = new[] { 48, ball * 27, ball + Math.PI * 28, ball * 27 };
            foreach (var (mesh, volume) in level.Meshes.Zip(volumes, (mesh, volume) => (mesh, volume)))
            {
                var cones = Faces(mesh).Select(face => Vector3.Dot(face.Corner - middle, face.Normal) / 6).ToList();
                Expect.That(cones.Min() > -1e-4, $"a face of the {mesh.Id} looks inwards");
                Expect.Near(cones.Sum() / volume, 0.97, 0.04);
                var sides = mesh.Triangles.SelectMany(it => new[] { (it[0], it[1]), (it[1], it[2]), (it[2], it[0]) });
                Expect.That(!sides.Except(sides.Select(it => (it.Item2, it.Item1))).Any(), $"the {mesh.Id} is open");
            }
        }
    }

    public static void FloorsFaceUpMirroredOrNot()
    {
        var level = new LevelBuilder();
        level.AddMesh("floor", Matrix4x4.Identity, Square, Halves);
        level.AddMesh("floor #2", Mirror, Square, Halves);
        level.AddTerrain("floor", Vector3.Zero, Vector3.One, new float[2, 3]);
        level.AddNavmesh(Square, Halves, new[] { 0, 3 });
        Expect.That(level.Meshes.SelectMany(Faces).All(face => face.Normal.Y > 0));
        Expect.Equal(
            string.Join(", ", level.Meshes.Select(it => it.Id)), "floor, floor #2, floor #2 #2, navmesh, area_3");
    }

    public static void AThinnedTerrainKeepsItsEdgesAndItsHoles()
    {
        var (level, heights) = (new LevelBuilder(), new float[3, 4]);
        heights[2, 3] = 1;
        var solid = new[,] { { true, true, true }, { true, false, true } };
        level.AddTerrain("hill", Vector3.Zero, new Vector3(3, 5, 2), heights, solid, step: 2);
        var firstCorners = Faces(level.Meshes[0]).Select(face => face.Corner);
        Expect.That(firstCorners.SequenceEqual(new Vector3[] { new(2, 0, 0), new(2, 0, 0) }));
        Expect.That(level.Meshes[0].Vertices.Last().SequenceEqual(new double[] { 3, 5, 2 }));
    }

    public static async Task BadGeometryIsRefusedByName()
    {
        var level = new LevelBuilder();
        foreach (var (add, fault) in new (Action, string)[]
        {
            (() => level.AddMesh("a", Mirror, Square, new[] { 0, 1 }), "\"a\" cannot be added: its 2 corners"),
            (() => level.AddMesh("a", Mirror, Square, new[] { 0, 1, 4 }), "none of its 4 vertices"),
            (() => level.AddCapsule("a", Mirror, default, 1, 1, 3), "0, 1 or 2, not 3"),
            (() => level.AddTerrain("a", default, default, new float[1, 2]), "2 by 2"),
            (() => level.AddTerrain("a", default, default, new float[2, 3], new bool[2, 3]), "1 by 2 cells"),
            (() => level.AddTerrain("a", default, default, new float[2, 2], step: 0), "1 or more, not 0"),
            (() => level.AddNavmesh(Square, Halves, new[] { 0 }), "1 areas for 2 triangles"),
        })
        {
            await Expect.Refusal<ArgumentException>(add, fault);
        }
    }

    public static async Task PointsOfALopsidedSceneComeBackInTheirPlaces(string url)
    {
        var level = new LevelBuilder();
        level.AddBox("ground", Move(10, -0.5f, 5), default, new Vector3(20, 1, 10));
        // It rises from (6, 0) to (14, 3), between z = 7 and 10.
        var tilt = Matrix4x4.CreateRotationZ((float)Math.Atan2(3, 8)) * Move(10, 1.5f, 8.5f);
        level.AddBox("ramp", tilt, new Vector3(0, -0.1f, 0), new Vector3((float)Math.Sqrt(73), 0.2f, 3));
        // The mirror lays it from x = 20 back to 14.
        level.AddMesh("deck", Matrix4x4.CreateScale(6) * Mirror * Move(20, 3, 4), Square, Halves);
        level.AddCapsule("pillar", Move(4, 0, 2), new Vector3(0, 1, 0), 0.5f, 4, 1);
        level.AddSphere("boulder", Mirror * Move(12, 0, 2), new Vector3(2, 0, 0), 1);
        // It rises westwards by 1 in 5, and has a hole in its north-west quarter.
        var slope = new[,] { { 1, 0.5f, 0 }, { 1, 0.5f, 0 }, { 1, 0.5f, 0 } };
        level.AddTerrain("hill", new(-10, 0, 0), new(10, 2, 10), slope, new[,] { { true, true }, { false, true } });
        using var client = new Client(url);
        var map = await client.UploadAsync(new MapDocument { Meshes = level.Meshes });
        Expect.Equal(map.Summary.Warnings.Count, 0);

        var (below, above, hill) = (new Vector3(18, 0, 5), new Vector3(18, 3, 5), new Vector3(-8, 1.6f, 2));
        foreach (var point in new[] { below, above, hill, new(10, 1.5f, 9), new(-2, 0.4f, 8) })
        {
            Expect.Near((await map.NearestAsync(new NearestQuery { Point = point })).Point3D(), point);
        }
        // Nothing is at the deck's mirror images, beside it, or in the hole.
        foreach (var point in new Vector3[] { new(-18, 3, 5), new(18, 3, -5), new(18, 3, 1), new(-8, 1.6f, 8) })
        {
            var query = new PathQuery { From = below, To = point, Partial = false };
            Expect.Equal((await map.PathAsync(query)).Status, PathStatus.None);
        }
        var path = await map.PathAsync(new PathQuery { From = hill, To = above, Radius = 0.4 });
        Expect.Equal(path.Status, PathStatus.Complete);
        Expect.Near(path.Points3D().Last(), above);
        Expect.That(path.Points3D().Any(point => point.Z > 7 && point.Y > 0), "it did not take the ramp");
        var sides = new (string, Vector3)[] { ("pillar", new(3.5f, 1, 2)), ("boulder", new(9, 0.01f, 2)) };
        foreach (var (name, side) in sides)
        {
            var ray = new RaycastQuery { Mode = RayMode.Sight, From = side - Vector3.UnitX, To = side + Vector3.UnitX };
            var hit = await map.RaycastAsync(ray);
            Expect.Equal(hit.Obstacle, name);
            Expect.Near(hit.Point3D(), side, 0.01);
        }
    }

    public static async Task ANavmeshOfTwoFloorsKeepsItsPlacesAndAreas(string url)
    {
        // A floor, a ramp of area 3, a landing, and a gallery that comes back over the floor.
        Vector3[] vertices =
        {
            new(0, 0, 0), new(0, 0, 8), new(4, 0, 8), new(4, 0, 0),
            new(4, 0, 0), new(4, 0, 2), new(10, 3, 2), new(10, 3, 0),
            new(10, 3, 0), new(10, 3, 8), new(12, 3, 8), new(12, 3, 0),
            new(1, 3, 5), new(1, 3, 8), new(10, 3, 8), new(10, 3, 5),
        };
        var level = new LevelBuilder();
        var corners = Enumerable.Range(0, 4).SelectMany(quad => Halves.Select(corner => 4 * quad + corner));
        level.AddNavmesh(vertices, corners.ToList(), new[] { 0, 0, 3, 3, 0, 0, 0, 0 });
        using var client = new Client(url);
        var map = await client.UploadAsync(new MapDocument { Meshes = level.Meshes });
        var query = new PathQuery { From = new Vector3(2, 0, 6), To = new Vector3(2, 3, 7) };
        var points = (await map.PathAsync(query)).Points3D();
        Expect.Near(points.First(), new Vector3(2, 0, 6));
        Expect.Near(points.Last(), new Vector3(2, 3, 7));
        query.Avoid = new() { "area_3" };
        Expect.That((await map.PathAsync(query)).Status != PathStatus.Complete);
    }

    private static Matrix4x4 Move(float x, float y, float z) => Matrix4x4.CreateTranslation(x, y, z);

    /// <summary>The normal points out of the side that navd takes for the front, and is twice the area long.</summary>
    private static IEnumerable<(Vector3 Corner, Vector3 Normal)> Faces(TriangleMesh mesh) =>
        from triangle in mesh.Triangles
        let it = triangle.Select(index => mesh.Vertices[index])
            .Select(v => new Vector3((float)v[0], (float)v[1], (float)v[2])).ToList()
        select (it[0], Vector3.Cross(it[1] - it[0], it[2] - it[0]));
}
