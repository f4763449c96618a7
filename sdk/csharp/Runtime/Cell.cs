#nullable enable
using System;
using Newtonsoft.Json;

namespace Navd
{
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
