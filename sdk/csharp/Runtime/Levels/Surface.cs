#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Navd
{
    /// <summary>Triangles with y up. The front of a, b, c is the side that (b - a) × (c - a) points to.</summary>
    internal sealed class Surface
    {
        private const int Meridians = 16;
        private const int RingsOfADome = 4;

        private Surface(IEnumerable<Vector3> vertices) => Vertices = vertices.ToList();

        public List<Vector3> Vertices { get; }

        public List<(int A, int B, int C)> Triangles { get; } = new();

        /// <summary>The vertices that these corners name, three to a triangle, and no others.</summary>
        public static Surface Mesh(IReadOnlyList<Vector3> vertices, IReadOnlyList<int> corners)
        {
            var used = corners.Distinct().ToList();
            var numbers = Enumerable.Range(0, used.Count).ToDictionary(number => used[number]);
            var mesh = new Surface(used.Select(corner => vertices[corner]));
            for (var at = 0; at < corners.Count; at += 3)
            {
                mesh.Triangles.Add((numbers[corners[at]], numbers[corners[at + 1]], numbers[corners[at + 2]]));
            }
            return mesh;
        }

        public static Surface Box(Vector3 center, Vector3 size)
        {
            // Bits 0, 1 and 2 of a corner's number say whether it is at the far end of x, y and z.
            var shares = Enumerable.Range(0, 8).Select(bits => new Vector3(bits & 1, (bits >> 1) & 1, bits >> 2));
            var box = new Surface(shares.Select(share => center + (share - new Vector3(0.5f)) * Vector3.Abs(size)));
            box.AddQuad(0, 4, 6, 2);
            box.AddQuad(1, 3, 7, 5);
            box.AddQuad(0, 1, 5, 4);
            box.AddQuad(2, 6, 7, 3);
            box.AddQuad(0, 2, 3, 1);
            box.AddQuad(4, 5, 7, 6);
            return box;
        }

        /// <summary>All that is within the radius of the line from center - reach to center + reach.</summary>
        public static Surface Capsule(Vector3 center, Vector3 reach, float radius)
        {
            var axis = reach.LengthSquared() > 0 ? Vector3.Normalize(reach) : Vector3.UnitY;
            var across = Vector3.Normalize(Vector3.Cross(axis, Math.Abs(axis.Y) < 0.9 ? Vector3.UnitY : Vector3.UnitZ));
            var aside = Vector3.Cross(axis, across);
            Vector3 Direction(Vector3 zero, Vector3 quarter, double turns) =>
                zero * (float)Math.Cos(2 * Math.PI * turns) + quarter * (float)Math.Sin(2 * Math.PI * turns);
            IEnumerable<Vector3> Dome(Vector3 middle, int firstRing) =>
                from ring in Enumerable.Range(firstRing, RingsOfADome)
                from meridian in Enumerable.Range(0, Meridians)
                let outwards = Direction(across, aside, (double)meridian / Meridians)
                select middle + radius * Direction(outwards, axis, ring / (4.0 * RingsOfADome));

            // The rings run from one pole to the other, and the poles come last.
            var capsule = new Surface(Dome(center - reach, 1 - RingsOfADome).Concat(Dome(center + reach, 0)));
            var (south, north) = (capsule.Vertices.Count, capsule.Vertices.Count + 1);
            capsule.Vertices.AddRange(new[] { center - reach - radius * axis, center + reach + radius * axis });
            for (var meridian = 0; meridian < Meridians; meridian++)
            {
                var (a, b) = (meridian, (meridian + 1) % Meridians);
                capsule.Triangles.Add((south, b, a));
                for (; a + Meridians < south; a += Meridians, b += Meridians)
                {
                    capsule.AddQuad(a, b, b + Meridians, a + Meridians);
                }
                capsule.Triangles.Add((north, a, b));
            }
            return capsule;
        }

        /// <summary>See <see cref="LevelBuilder.AddTerrain"/>.</summary>
        public static Surface Terrain(Vector3 corner, Vector3 size, float[,] heights, bool[,]? solid, int step)
        {
            List<int> Kept(int count) =>
                Enumerable.Range(0, count).Where(index => index % step == 0 || index == count - 1).ToList();
            var (rows, columns) = (Kept(heights.GetLength(0)), Kept(heights.GetLength(1)));
            IEnumerable<int> Cells(List<int> kept, int index) =>
                Enumerable.Range(kept[index], kept[index + 1] - kept[index]);

            var terrain = new Surface(
                from z in rows
                from x in columns
                select corner + size * new Vector3((float)x / columns.Last(), heights[z, x], (float)z / rows.Last()));
            for (var row = 0; row + 1 < rows.Count; row++)
            {
                for (var column = 0; column + 1 < columns.Count; column++)
                {
                    if (solid == null || Cells(rows, row).All(z => Cells(columns, column).All(x => solid[z, x])))
                    {
                        var near = row * columns.Count + column;
                        terrain.AddQuad(near, near + columns.Count, near + columns.Count + 1, near + 1);
                    }
                }
            }
            return terrain;
        }

        /// <summary>A mirror would turn the triangles inside out, so it reverses their corners too.</summary>
        public Surface Transformed(Matrix4x4 matrix)
        {
            var placed = new Surface(Vertices.Select(vertex => Vector3.Transform(vertex, matrix)));
            var mirrors = matrix.GetDeterminant() < 0;
            placed.Triangles.AddRange(Triangles.Select(it => mirrors ? (it.A, it.C, it.B) : it));
            return placed;
        }

        private void AddQuad(int a, int b, int c, int d)
        {
            Triangles.Add((a, b, c));
            Triangles.Add((a, c, d));
        }
    }
}
