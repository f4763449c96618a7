#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Navd
{
    /// <summary>
    /// Turns the colliders or the navmesh of a scene with y up into navd's meshes, whose ids are the names given.
    /// </summary>
    /// <remarks>
    /// No axis is mirrored, so the scene's points are the map's. Unity's triangles need no reversing for that: corners
    /// that run clockwise in its left-handed axes have the same numbers as counter-clockwise ones in navd's.
    /// </remarks>
    public sealed class LevelBuilder
    {
        private static readonly Vector3[] Axes = { Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ };

        // How often each id has been asked for.
        private readonly Dictionary<string, int> uses = new();

        /// <summary>The meshes so far, for a <see cref="MapDocument"/> or an edit.</summary>
        public List<TriangleMesh> Meshes { get; } = new();

        /// <summary>Adds a box, which is given in its object's own axes.</summary>
        public void AddBox(string name, Matrix4x4 toWorld, Vector3 center, Vector3 size) =>
            Add(name, Surface.Box(center, size).Transformed(toWorld));

        /// <summary>Adds a sphere. It stays round, and grows by the greatest of its object's scales.</summary>
        public void AddSphere(string name, Matrix4x4 toWorld, Vector3 center, float radius)
        {
            var scale = Axes.Max(axis => Vector3.TransformNormal(axis, toWorld).Length());
            Add(name, Surface.Capsule(Vector3.Transform(center, toWorld), Vector3.Zero, Math.Abs(radius) * scale));
        }

        /// <summary>
        /// Adds a capsule of this height from tip to tip, along x, y or z for a <paramref name="direction"/> of 0, 1 or
        /// 2. It stays round, and its radius grows by the greater of the two scales across it.
        /// </summary>
        public void AddCapsule(
            string name, Matrix4x4 toWorld, Vector3 center, float radius, float height, int direction)
        {
            Require(direction is >= 0 and <= 2, name, $"its direction is 0, 1 or 2, not {direction}");
            Vector3 Axis(int turn) => Vector3.TransformNormal(Axes[(direction + turn) % 3], toWorld);
            radius = Math.Abs(radius) * Math.Max(Axis(1).Length(), Axis(2).Length());
            var toTip = Axis(0) * height / 2;
            var reach = toTip.Length() > radius ? toTip * (1 - radius / toTip.Length()) : Vector3.Zero;
            Add(name, Surface.Capsule(Vector3.Transform(center, toWorld), reach, radius));
        }

        /// <summary>Adds a mesh, with three <paramref name="corners"/> for each triangle.</summary>
        public void AddMesh(string name, Matrix4x4 toWorld, IReadOnlyList<Vector3> vertices, IReadOnlyList<int> corners)
        {
            RequireTriangles(name, vertices, corners);
            Add(name, Surface.Mesh(vertices, corners).Transformed(toWorld));
        }

        /// <summary>Adds a terrain.</summary>
        /// <param name="name">Its id.</param>
        /// <param name="corner">Its least x and z, and the y of a height of 0.</param>
        /// <param name="size">Its extent in x and z, and in y that of a height of 1.</param>
        /// <param name="heights">Its samples, by [z, x].</param>
        /// <param name="solid">For each cell between the samples, by [z, x]: false where it is a hole.</param>
        /// <param name="step">Keeps one sample in this many each way. A hole then takes all of its larger cell.</param>
        public void AddTerrain(
            string name, Vector3 corner, Vector3 size, float[,] heights, bool[,]? solid = null, int step = 1)
        {
            var cells = (Z: heights.GetLength(0) - 1, X: heights.GetLength(1) - 1);
            Require(cells.Z > 0 && cells.X > 0, name, "it needs at least 2 by 2 heights");
            var fits = solid == null || (solid.GetLength(0), solid.GetLength(1)) == cells;
            Require(fits, name, $"its holes must be given for {cells.Z} by {cells.X} cells");
            Require(step > 0, name, $"its step is 1 or more, not {step}");
            Add(name, Surface.Terrain(corner, size, heights, solid, step));
        }

        /// <summary>
        /// Adds a baked navmesh, with three <paramref name="corners"/> and one of <paramref name="areas"/> for each
        /// triangle. Each area becomes a mesh of its <see cref="AreaType"/>.
        /// </summary>
        public void AddNavmesh(IReadOnlyList<Vector3> vertices, IReadOnlyList<int> corners, IReadOnlyList<int> areas)
        {
            const string Name = "navmesh";
            RequireTriangles(Name, vertices, corners);
            var triangles = corners.Count / 3;
            Require(areas.Count == triangles, Name, $"it has {areas.Count} areas for {triangles} triangles");
            foreach (var area in Enumerable.Range(0, corners.Count).GroupBy(at => areas[at / 3], at => corners[at]))
            {
                var type = AreaType(area.Key);
                Add(type ?? Name, Surface.Mesh(vertices, area.ToList()), MeshRole.Navmesh, type);
            }
        }

        /// <summary>The type of a navmesh's area: none for 0, which is plain floor, and <c>area_3</c> for 3.</summary>
        public static string? AreaType(int area) => area == 0 ? null : FormattableString.Invariant($"area_{area}");

        private static void RequireTriangles(string name, IReadOnlyList<Vector3> vertices, IReadOnlyList<int> corners)
        {
            Require(corners.Count % 3 == 0, name, $"its {corners.Count} corners are not three for each triangle");
            var areKnown = corners.All(corner => corner >= 0 && corner < vertices.Count);
            Require(areKnown, name, $"a corner is none of its {vertices.Count} vertices");
        }

        private static void Require(bool holds, string name, string fault)
        {
            if (!holds)
            {
                throw new ArgumentException($"\"{name}\" cannot be added: {fault}");
            }
        }

        private void Add(string name, Surface surface, MeshRole? role = null, string? type = null) =>
            Meshes.Add(new TriangleMesh
            {
                Id = Unique(name),
                Role = role,
                Type = type,
                Vertices = surface.Vertices.ConvertAll(it => new List<double>(3) { it.X, it.Y, it.Z }),
                Triangles = surface.Triangles.ConvertAll(it => new List<int>(3) { it.A, it.B, it.C }),
            });

        private string Unique(string name)
        {
            var count = uses[name] = uses.TryGetValue(name, out var before) ? before + 1 : 1;
            return count == 1 ? name : Unique(FormattableString.Invariant($"{name} #{count}"));
        }
    }
}
