#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace Navd
{
    /// <summary>
    /// Gives agents' poses between frames, so that they move smoothly however often they are drawn. One thread may push
    /// while another samples. Times are in seconds on any steady clock: give <c>now</c> to every call or to none.
    /// </summary>
    public sealed class FrameBuffer
    {
        private readonly Stopwatch clock = Stopwatch.StartNew();
        // Oldest first. It is also the lock.
        private readonly List<(double Time, Dictionary<string, AgentState> Agents)> moments = new();
        private (string Id, long Epoch) timeline;
        private Playhead? playhead;
        private List<string>? packedIds;
        private double delay = 0.1;

        /// <summary>How many seconds it draws behind the frames. Allow two frames' time or more. Default 0.1.</summary>
        public double Delay
        {
            get => delay;
            set => delay = value is >= 0 and < double.PositiveInfinity
                ? value
                : throw new ArgumentOutOfRangeException(nameof(value), value, "Delay is 0 or more seconds");
        }

        /// <summary>Takes a frame as it arrives: full, of what changed, or packed. It ignores an old one.</summary>
        public void Push(Frame frame, double? now = null)
        {
            lock (moments)
            {
                if (IsOutdated(frame))
                {
                    return;
                }
                var (time, agents) = (now ?? clock.Elapsed.TotalSeconds, AllAgents(frame));
                if (playhead == null || timeline != (frame.Id, frame.Epoch))
                {
                    moments.Clear();
                    (timeline, playhead) = ((frame.Id, frame.Epoch), new Playhead(frame.Time, time));
                }
                else if (frame.Time > moments.Last().Time)
                {
                    playhead.Arrive(frame.Time, time, delay);
                }
                else
                {
                    // Commands have changed the session between ticks.
                    moments.RemoveAt(moments.Count - 1);
                }
                moments.Add((frame.Time, agents));
                Advance(playhead, time);
            }
        }

        /// <summary>
        /// Gives the agents to draw now. Pass a list as <paramref name="into"/> to have it emptied and used again, so
        /// that drawing makes no garbage.
        /// </summary>
        public List<AgentPose> Sample(double? now = null, List<AgentPose>? into = null)
        {
            var poses = into ?? new List<AgentPose>();
            poses.Clear();
            lock (moments)
            {
                if (playhead == null)
                {
                    return poses;
                }
                var shown = Advance(playhead, now ?? clock.Elapsed.TotalSeconds);
                var (before, after) = (moments[0], moments[Math.Min(1, moments.Count - 1)]);
                var seconds = after.Time - before.Time;
                var share = shown > before.Time ? (shown - before.Time) / seconds : 0;
                foreach (var pair in before.Agents)
                {
                    var from = pair.Value;
                    var walks = after.Agents.TryGetValue(pair.Key, out var to)
                        && !AgentPose.IsTeleport(from, to, seconds);
                    poses.Add(new AgentPose(from, walks ? to! : from, share));
                }
            }
            return poses;
        }

        private bool IsOutdated(Frame frame) =>
            frame.Id == timeline.Id && (frame.Epoch, frame.Time).CompareTo((timeline.Epoch, moments.Last().Time)) < 0;

        private Dictionary<string, AgentState> AllAgents(Frame frame)
        {
            var agents = frame.Agents.AsEnumerable();
            if (frame.Packed != null)
            {
                packedIds = frame.Packed.Ids ?? packedIds;
                agents = Packing.Unpack(frame.Packed, packedIds);
            }
            if ((frame.OnlyChanged || frame.Removed != null) && frame.Id == timeline.Id)
            {
                var removed = new HashSet<string>(frame.Removed ?? Enumerable.Empty<string>());
                agents = moments.Last().Agents.Values.Where(agent => !removed.Contains(agent.Id)).Concat(agents);
            }
            var all = new Dictionary<string, AgentState>();
            foreach (var agent in agents)
            {
                all[agent.Id] = agent;
            }
            return all;
        }

        /// <summary>Gives the moment to draw, and forgets the frames that it has left behind.</summary>
        private double Advance(Playhead playhead, double now)
        {
            var shown = playhead.Advance(now, delay);
            while (moments.Count > 1 && moments[1].Time <= shown)
            {
                moments.RemoveAt(0);
            }
            return shown;
        }
    }
}
