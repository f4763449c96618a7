#nullable enable
using System;
using Newtonsoft.Json;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Navd
{
    /// <summary>
    /// A point or a vector in the map's own units. In Unity, <see cref="Y"/> is z. One that is made from a
    /// <c>Vector3</c> reads as if y were up, and keeps all three coordinates for the client that sends it.
    /// </summary>
    [JsonConverter(typeof(PairConverter))]
    public readonly struct Point : IEquatable<Point>
    {
        // The y of the Vector3 that it was made from.
        private readonly float vectorY;
        // Whether it came through a client whose z is up.
        private readonly bool zUp;

        /// <summary>The point [x, y].</summary>
        public Point(double x, double y) : this(x, y, zUp: false) { }

        internal Point(double x, double y, bool zUp) => (X, Y, vectorY, Is3D, this.zUp) = (x, y, 0, false, zUp);

        private Point(float x, float y, float z) => (X, Y, vectorY, Is3D, zUp) = (x, z, y, true, false);

        /// <summary>The first coordinate.</summary>
        public double X { get; }

        /// <summary>The second coordinate.</summary>
        public double Y { get; }

        internal bool Is3D { get; }

        /// <summary>Lets <c>(3, 4)</c> stand for a point.</summary>
        public static implicit operator Point((double X, double Y) pair) => new(pair.X, pair.Y);

        /// <summary>Lets a 3D point stand for a point and its height.</summary>
        public static implicit operator Point(System.Numerics.Vector3 vector) => new(vector.X, vector.Y, vector.Z);
#if UNITY_5_3_OR_NEWER

        /// <summary>Lets a point of the scene stand for a point and its height.</summary>
        public static implicit operator Point(Vector3 vector) => new(vector.x, vector.y, vector.z);
#endif

        /// <inheritdoc/>
        public static bool operator ==(Point left, Point right) => left.Equals(right);

        /// <inheritdoc/>
        public static bool operator !=(Point left, Point right) => !left.Equals(right);

        /// <summary>
        /// The point at this height, or at 0, in the axes of the client that it came through. One that was made from a
        /// <c>Vector3</c> gives that back.
        /// </summary>
        public Vector3 ToVector3(double? height = null)
        {
            var up = Is3D ? vectorY : (float)(height ?? 0);
            return zUp ? new Vector3((float)X, (float)Y, up) : new Vector3((float)X, up, (float)Y);
        }

        /// <inheritdoc/>
        public bool Equals(Point other) => (X, Y, vectorY, Is3D).Equals((other.X, other.Y, other.vectorY, other.Is3D));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Point other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (X, Y).GetHashCode();

        /// <inheritdoc/>
        public override string ToString() =>
            Is3D
                ? FormattableString.Invariant($"({(float)X}, {vectorY}, {(float)Y})")
                : FormattableString.Invariant($"({X}, {Y})");

        /// <summary>Another point of the same client.</summary>
        internal Point MovedTo(double x, double y) => new(x, y, zUp);

        internal double[] Plan(bool sentZUp) => new[] { X, Is3D && sentZUp ? vectorY : Y };

        internal double Height(bool sentZUp) => sentZUp ? Y : vectorY;
    }
}
