#nullable enable
using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Navd
{
    /// <summary>An agent at a moment between two frames.</summary>
    public readonly struct AgentPose
    {
        // An agent may outrun the speed that its frames give: on a slope, in a shove, or where it is placed by hand.
        private const double SpeedMargin = 2;
        private const double RadiiMargin = 4;

        /// <summary>The agent this share of the way from one state to the next.</summary>
        internal AgentPose(AgentState from, AgentState to, double share)
        {
            Agent = from;
            Position = Between(from.Position, to.Position, share);
            Height = from.Height + ((to.Height ?? from.Height) - from.Height) * share;
            Velocity = Between(from.Velocity, to.Velocity, share);
            Facing = Turned(from.Facing, to.Facing, share);
        }

        /// <summary>The agent's id.</summary>
        public string Id => Agent.Id;

        /// <summary>The agent in the earlier frame, for what is not blended, such as its state and health.</summary>
        public AgentState Agent { get; }

        /// <summary>Where it is.</summary>
        public Point Position { get; }

        /// <summary>The height of the ground that it stands on, on a map with heights.</summary>
        public double? Height { get; }

        /// <summary>Units a second.</summary>
        public Point Velocity { get; }

        /// <summary>The way that it looks, of length 1.</summary>
        public Point Facing { get; }

        /// <summary><see cref="Position"/> in 3D.</summary>
        public Vector3 Position3D() => Position.ToVector3(Height);

        /// <summary><see cref="Velocity"/> in 3D.</summary>
        public Vector3 Velocity3D() => Velocity.ToVector3();

        /// <summary><see cref="Facing"/> in 3D.</summary>
        public Vector3 Facing3D() => Facing.ToVector3();

        /// <summary>Whether the agent has gone further than it could have walked in these seconds.</summary>
        internal static bool IsTeleport(AgentState from, AgentState to, double seconds)
        {
            var rise = (to.Height - from.Height) ?? 0;
            var distance = Length(to.Position.X - from.Position.X, to.Position.Y - from.Position.Y, rise);
            var speed = Math.Max(Length(from.Velocity.X, from.Velocity.Y), Length(to.Velocity.X, to.Velocity.Y));
            return distance > SpeedMargin * speed * seconds + RadiiMargin * from.Radius;
        }

        private static double Length(double x, double y, double z = 0) => Math.Sqrt(x * x + y * y + z * z);

        private static Point Between(Point from, Point to, double share) =>
            from.MovedTo(from.X + (to.X - from.X) * share, from.Y + (to.Y - from.Y) * share);

        private static Point Turned(Point from, Point to, double share)
        {
            var angle = share * Math.Atan2(from.X * to.Y - from.Y * to.X, from.X * to.X + from.Y * to.Y);
            var (sin, cos) = (Math.Sin(angle), Math.Cos(angle));
            return from.MovedTo(from.X * cos - from.Y * sin, from.X * sin + from.Y * cos);
        }
    }
}
