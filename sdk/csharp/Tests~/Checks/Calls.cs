using System;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Threading;
using System.Threading.Tasks;
using Navd;

/// <summary>What the shared scenario leaves out.</summary>
internal static class Calls
{
    public static async Task EveryCallThatGivesAFrameCanNarrowIt(string url)
    {
        using var client = new Client(url);
        var request = await TwoInARoom(client);
        var view = new FrameOptions { Region = "0,0,5,5" };
        var session = await client.StartAsync(request, null, view);
        Expect.Equal(session.Frame.Agents.Count, 1);
        Expect.Equal((await client.SessionAsync(session.Id, view)).Frame.Agents.Count, 1);
        var snapshot = await session.SnapshotAsync();
        Expect.Equal((await client.RestoreAsync(snapshot, null, null, view)).Frame.Agents.Count, 1);
        Expect.Equal((await session.SetClockAsync(Clock.Manual, view)).Agents.Count, 1);
        Expect.Equal((await session.SetClockAsync(Clock.Manual, default)).Agents.Count, 2);
    }

    public static async Task DisposingAClientEndsItsWaitToRetry(string url)
    {
        var server = new Busy { IsBusy = true };
        var client = new Client(url, new ClientOptions { Handler = server });
        var call = client.CheckReadyAsync();
        await server.Refused.Task;
        client.Dispose();
        await Expect.Failure<OperationCanceledException>(() => BeforeTheRetry(call), "");
    }

    public static async Task DisposingAReaderEndsItsAttemptsToReconnect(string url)
    {
        var server = new Busy();
        using var client = new Client(url, new ClientOptions { Handler = server });
        var frames = (await client.StartAsync(await TwoInARoom(client))).Frames();
        await frames.NextAsync();
        await Expect.Failure<OperationCanceledException>(() => frames.NextAsync(new CancellationToken(true)), "");
        server.IsBusy = true;
        var next = frames.NextAsync();
        await server.Refused.Task;
        frames.Dispose();
        await BeforeTheRetry(next);
        Expect.Equal(await next, null);
    }

    /// <summary>Agent a stands at (2, 2), and b at (8, 8), on a floor at a height of 5.</summary>
    internal static async Task<SessionRequest> TwoInARoom(Client client)
    {
        var floor = new Shape { Rect = new NavRect { Min = (0, 0), Max = (10, 10) }, Height = 5 };
        var room = await client.UploadAsync(new MapDocument { Walkable = { floor } });
        var (a, b) = (new AgentSpec { Id = "a", Position = (2, 2) }, new AgentSpec { Id = "b", Position = (8, 8) });
        return new SessionRequest { Map = room.Id, Agents = new() { a, b } };
    }

    private static async Task BeforeTheRetry(Task call)
    {
        var retry = Task.Delay(Busy.RetryAfter - TimeSpan.FromSeconds(5));
        Expect.That(await Task.WhenAny(call, retry) == call, "it waits on");
        await call;
    }

    private sealed class Busy : DelegatingHandler
    {
        public static readonly TimeSpan RetryAfter = TimeSpan.FromSeconds(60);

        public Busy() : base(new HttpClientHandler()) { }

        public bool IsBusy { get; set; }

        public TaskCompletionSource<bool> Refused { get; } = new(TaskCreationOptions.RunContinuationsAsynchronously);

        protected override async Task<HttpResponseMessage> SendAsync(
            HttpRequestMessage request, CancellationToken cancel)
        {
            if (!IsBusy)
            {
                return await base.SendAsync(request, cancel);
            }
            Refused.TrySetResult(true);
            return new HttpResponseMessage(HttpStatusCode.ServiceUnavailable)
            {
                Content = new StringContent(""),
                Headers = { RetryAfter = new RetryConditionHeaderValue(RetryAfter) },
            };
        }
    }
}
