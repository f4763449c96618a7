using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;
using Navd;
using static System.FormattableString;

internal static class Drawing
{
    public static void ItBlendsPositionsHeightsAndVelocitiesAndNeverRunsAhead()
    {
        Expect.Equal(new FrameBuffer().Sample(0).Count, 0);
        var later = Agent("a", 1, height: 4);
        (later.Velocity, later.State) = ((3, 0), "moving");
        var buffer = Holding(At(0, Agent("a", 0, height: 3)), At(1, later));
        Expect.Near(buffer.Sample(1)[0].Position3D(), new Vector3(0, 3, 7));
        var pose = buffer.Sample(2.25)[0];
        Expect.Near(pose.Position3D(), new Vector3(0.25f, 3.25f, 7));
        Expect.Near(pose.Velocity3D(), new Vector3(1.5f, 0, 0));
        Expect.Equal(pose.Agent.State, "idle");
        var reused = new List<AgentPose> { pose };
        Expect.Equal(buffer.Sample(60, reused), reused);
        Expect.Equal((reused.Single().Position, reused[0].Agent.State), (later.Position, "moving"));
    }

    public static void ItTurnsTheShortWayRound()
    {
        foreach (var (from, to, quarter) in new[] { (170, -150, 180), (-170, 150, 180), (10, -30, 0), (0, 180, 45) })
        {
            var buffer = Holding(At(0, Agent("a", 0, degrees: from)), At(1, Agent("a", 0, degrees: to)));
            Expect.Near(buffer.Sample(2.25)[0].Facing3D(), Agent("a", 0, degrees: quarter).Facing3D());
        }
    }

    public static void AgentsAppearAndLeaveAtTheirFramesTime()
    {
        var buffer = Holding(At(0, Agent("old", 1)), At(1, Agent("new", 2)));
        Expect.Equal(Shown(buffer, 2.99), "old 1");
        Expect.Equal(Shown(buffer, 3), "new 2");
    }

    public static void ATeleportIsNotDrawnOnItsWay()
    {
        var buffer = Holding(
            At(0, Agent("far", 0), Agent("upstairs", 0, height: 0), Agent("fast", 0, speed: 30)),
            At(1, Agent("far", 30), Agent("upstairs", 1, height: 9), Agent("fast", 30, speed: 30)));
        Expect.Equal(Shown(buffer, 2.5), "far 0, upstairs 0, fast 15");
        Expect.Equal(Shown(buffer, 3), "far 30, upstairs 1, fast 30");
    }

    public static void ARewindOrAnotherSessionStartsAfreshAndOutdatedFramesAreIgnored()
    {
        var buffer = Holding(At(5, Agent("a", 5)), At(6, Agent("a", 6)), At(4, Agent("a", 4)));
        Expect.Equal(Shown(buffer, 7.5), "a 5.5");
        var (rewound, other) = (At(3, Agent("a", 3)), At(0, Agent("b", 0)));
        (rewound.Epoch, other.Id, other.Removed) = (1, "other", new());
        buffer.Push(rewound, 8);
        buffer.Push(At(7, Agent("a", 7)), 8);
        Expect.Equal(Shown(buffer, 8), "a 3");
        Expect.Equal(Shown(buffer, 20), "a 3");
        buffer.Push(other, 20);
        Expect.Equal(Shown(buffer, 20), "b 0");
    }

    public static void JitterAndADriftingClockDoNotShow()
    {
        var random = new Random(1);
        var drawn = Play(Enumerable.Range(0, 1800).Select(tick => tick / 30.0 * 1.005 + random.NextDouble() * 0.03));
        ExpectSteady(drawn, 1, 60, 0.1);
        Expect.Near(drawn[59 * 60], 59 / 1.005 - 0.115, 0.02);
    }

    public static void APauseHoldsStillAndThenItPlaysOnSteadily()
    {
        foreach (var pause in new[] { 0.09, 0.5, 10 })
        {
            var drawn = Play(Enumerable.Range(0, 120).Select(tick => tick / 30.0 + (tick > 30 ? pause : 0)));
            Expect.Near(drawn[(int)((1.095 + pause) * 60)], 1);
            ExpectSteady(drawn, 1.15 + pause, 3.9 + pause, 0.01);
            Expect.That(drawn.Zip(drawn.Skip(1), (a, b) => b - a).All(step => step is >= 0 and < 0.017), "it jumped");
        }
    }

    public static void ItCatchesUpAfterAStall()
    {
        var drawn = Play(Enumerable.Range(0, 180).Select(tick => tick is > 30 and < 90 ? 3 : tick / 30.0));
        ExpectSteady(drawn, 3.2, 5.9, 0.2);
        Expect.Near(drawn[350], 350 / 60.0 - 0.1, 0.02);
    }

    public static Task ABadDelayIsRefused() =>
        Expect.Refusal<ArgumentOutOfRangeException>(() => new FrameBuffer().Delay = double.NaN, "0 or more seconds");

    public static async Task EveryFormOfFrameDrawsAlike(string url)
    {
        using var client = new Client(url);
        var request = await Calls.TwoInARoom(client);
        var rounds = new Command[]
        {
            new MoveToCommand { Agent = "a", To = (2, 9) },
            new SpawnCommand { Agents = { new AgentSpec { Id = "c", Position = (5, 5) } } },
            new DespawnCommand { Agent = "b" },
        };
        var forms = new[] { (AgentFilter.All, true), (AgentFilter.Changed, false), (AgentFilter.Changed, true) };
        foreach (var (agents, packed) in forms)
        {
            var session = await client.StartAsync(request);
            using var frames = session.Frames(new StreamOptions { Agents = agents, Packed = packed });
            var view = new FrameOptions { Agents = agents, Packed = packed };
            var (full, stepped) = (Holding(session.Frame), Holding(session.Frame));
            var streamed = Holding(await frames.NextAsync());
            foreach (var command in rounds)
            {
                var frame = await session.StepAsync(6, new[] { command }, view);
                stepped.Push(frame, frame.Time);
                streamed.Push(await frames.NextAsync(), frame.Time);
                full.Push(await session.RefreshAsync(), frame.Time);
            }
            foreach (var (now, ids) in new[] { (2.1, "ab"), (2.3, "ab"), (2.5, "abc"), (2.7, "ac") })
            {
                foreach (var poses in new[] { stepped.Sample(now), streamed.Sample(now) })
                {
                    Expect.Equal(string.Concat(poses.Select(pose => pose.Id)), ids);
                    Expect.That(poses[0].Position.Y > 2 && poses[0].Height == 5);
                    Expect.Near(poses[0].Position3D(), full.Sample(now)[0].Position3D());
                }
            }
        }
    }

    public static async Task AFrameOfTheSameTickReplacesTheLastAndPackedIdsCarryOver(string url)
    {
        using var client = new Client(url);
        var session = await client.StartAsync(await Calls.TwoInARoom(client), null, new FrameOptions { Packed = true });
        var buffer = Holding(session.Frame);
        var place = new PlaceCommand { Agent = "a", Position = (3, 2) };
        var frame = await session.StepAsync(0, new[] { place }, new FrameOptions { Packed = true });
        frame.Packed.Ids = null;
        buffer.Push(frame, 0);
        Expect.Equal(Shown(buffer, 0), "a 3, b 8");
    }

    private static AgentState Agent(string id, double x, double? height = null, double degrees = 0, double speed = 1) =>
        new()
        {
            Id = id,
            Position = (x, 7),
            Height = height,
            Velocity = (speed, 0),
            Facing = (Math.Cos(degrees * Math.PI / 180), Math.Sin(degrees * Math.PI / 180)),
            Radius = 0.4,
            State = "idle",
        };

    private static Frame At(double time, params AgentState[] agents) => new() { Time = time, Agents = agents.ToList() };

    /// <summary>Each frame arrives at its own time, and is drawn 2 seconds later.</summary>
    private static FrameBuffer Holding(params Frame[] frames)
    {
        var buffer = new FrameBuffer { Delay = 2 };
        Array.ForEach(frames, frame => buffer.Push(frame, frame.Time));
        return buffer;
    }

    private static string Shown(FrameBuffer buffer, double now) =>
        string.Join(", ", buffer.Sample(now).Select(pose => Invariant($"{pose.Id} {pose.Position.X:0.###}")));

    /// <summary>Draws one who walks at speed 1, at 60 Hz, from 30 Hz ticks that arrive at these times.</summary>
    private static List<double> Play(IEnumerable<double> arrivals)
    {
        var (buffer, drawn) = (new FrameBuffer(), new List<double>());
        foreach (var (arrival, tick) in arrivals.Select((arrival, tick) => (arrival, tick)))
        {
            while (drawn.Count / 60.0 < arrival)
            {
                drawn.Add(buffer.Sample(drawn.Count / 60.0).Sum(pose => pose.Position.X));
            }
            buffer.Push(At(tick / 30.0, Agent("a", tick / 30.0)), arrival);
        }
        return drawn;
    }

    private static void ExpectSteady(List<double> drawn, double from, double to, double within)
    {
        for (var index = (int)(from * 60); index < to * 60; index++)
        {
            Expect.Near((drawn[index + 1] - drawn[index]) * 60, 1, within);
        }
    }
}
