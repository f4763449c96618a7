#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Navd
{
    /// <summary>Reads packed frames.</summary>
    public static class Packing
    {
        /// <summary>
        /// The agents of a frame's <see cref="Frame.Packed"/>. They have no target, link or properties.
        /// </summary>
        public static List<AgentState> Unpack(this PackedAgents packed) => Unpack(packed, packed.Ids);

        internal static List<AgentState> Unpack(PackedAgents packed, List<string>? ids)
        {
            using var table = new BinaryReader(new MemoryStream(Convert.FromBase64String(packed.Data)));
            var agents = new List<AgentState>(packed.Count);
            var row = new Dictionary<string, double>();
            var origin = packed.Origin;
            foreach (var id in ids ?? Enumerable.Empty<string>())
            {
                foreach (var field in packed.Fields)
                {
                    row[field] = table.ReadSingle();
                }
                agents.Add(new AgentState
                {
                    Id = id,
                    Position = origin.MovedTo(origin.X + row["x"], origin.Y + row["y"]),
                    Velocity = origin.MovedTo(row["velocity_x"], row["velocity_y"]),
                    Facing = origin.MovedTo(row["facing_x"], row["facing_y"]),
                    Level = (int)row["level"],
                    Height = row.TryGetValue("height", out var height) ? height : null,
                    Stunned = row.TryGetValue("stunned", out var stunned) && stunned > 0,
                    Health = row["health"],
                    Radius = row["radius"],
                    State = packed.States[(int)row["state"]],
                    Team = packed.Teams[(int)row["team"]],
                });
            }
            return agents;
        }
    }
}
