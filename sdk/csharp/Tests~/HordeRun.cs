// Runs the sample on one thread, as Unity does, until its zombies have come to the player: HordeRun URL
using System;
using System.Collections.Concurrent;
using System.Reflection;
using System.Text;
using System.Threading;
using Navd.Samples;
using UnityEngine;

var mainThread = new MainThread();
SynchronizationContext.SetSynchronizationContext(mainThread);
var corridor = "{\"walkable\": [{\"rect\": {\"min\": [0, 100], \"max\": [4, 108]}, \"height\": 5}]}";
var player = new Transform { position = new Vector3(2, 5, 104) };
var horde = new Horde
{
    url = args[0],
    map = new TextAsset { bytes = Encoding.UTF8.GetBytes(corridor) },
    player = player,
    zombies = 2,
};
var scene = UnityEngine.Object.Scene;
void Call(string message) =>
    typeof(Horde).GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(horde, null);
bool IsBeside(Transform body) => Math.Abs(body.position.z - player.position.z) < 1.6 && body.position.y == 5;
bool Caught() => scene.Count == 2 && scene.TrueForAll(IsBeside);
void RunUntil(Func<bool> done)
{
    for (var frames = 0; !done(); frames++)
    {
        if (frames == 3000)
        {
            throw new TimeoutException("the zombies never came");
        }
        mainThread.RunWaiting();
        Call("Update");
        Thread.Sleep(20);
    }
}

// These two leave the height to their caller.
Expect.Equal(Horde.ToNavd(new Vector3(1, 2, 3)), new Navd.Point(1, 3));
Expect.Equal(Horde.ToUnity((1, 3), 2), new Vector3(1, 2, 3));

Call("OnEnable");
RunUntil(Caught);
player.position.z = 107.5f;
RunUntil(Caught);
Call("OnDisable");
Thread.Sleep(200);
mainThread.RunWaiting();
Console.WriteLine(scene.Count == 0 ? "caught" : "bodies were left behind");

internal sealed class MainThread : SynchronizationContext
{
    private readonly ConcurrentQueue<Action> waiting = new();

    public override void Post(SendOrPostCallback work, object state) => waiting.Enqueue(() => work(state));

    public void RunWaiting()
    {
        while (waiting.TryDequeue(out var work))
        {
            work();
        }
    }
}
