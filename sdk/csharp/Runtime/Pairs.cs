#nullable enable
using System;
using Newtonsoft.Json;

namespace Navd
{
    /// <summary>A point or a vector in the map's own units. In Unity, <see cref="Y"/> is z.</summary>
    [JsonConverter(typeof(PairConverter))]
    public readonly struct Point : IEquatable<Point>
    {
        /// <summary>The point [x, y].</summary>
        public Point(double x, double y) => (X, Y) = (x, y);

        /// <summary>The first coordinate.</summary>
        public double X { get; }

        /// <summary>The second coordinate.</summary>
        public double Y { get; }

        /// <summary>Lets <c>(3, 4)</c> stand for a point.</summary>
        public static implicit operator Point((double X, double Y) pair) => new(pair.X, pair.Y);

        /// <inheritdoc/>
        public static bool operator ==(Point left, Point right) => left.Equals(right);

        /// <inheritdoc/>
        public static bool operator !=(Point left, Point right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Point other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (X, Y).GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>A grid cell's integer coordinates.</summary>
    [JsonConverter(typeof(PairConverter))]
    public readonly struct Cell : IEquatable<Cell>
    {
        /// <summary>The cell [x, y].</summary>
        public Cell(long x, long y) => (X, Y) = (x, y);

        /// <summary>The column.</summary>
        public long X { get; }

        /// <summary>The row.</summary>
        public long Y { get; }

        /// <inheritdoc/>
        public static bool operator ==(Cell left, Cell right) => left.Equals(right);

        /// <inheritdoc/>
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Cell other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (X, Y).GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }
}
