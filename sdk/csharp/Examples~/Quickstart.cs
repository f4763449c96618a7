// Uploads a map, finds a path and watches an agent walk it: Quickstart MAP_FILE URL
using System;
using System.IO;
using Navd;

using var client = new Client(args[1]);
var village = await client.UploadAsync(File.ReadAllBytes(args[0]), "village");
var path = await village.PathAsync(new PathQuery { From = (10, 25), To = (18, 24), Radius = 0.4 });
Console.WriteLine($"{path.Status} path of length {path.Length:F1}");

var scout = new AgentSpec { Id = "scout", Position = (10, 25), MaxSpeed = 8 };
var session =
    await client.StartAsync(new SessionRequest { Map = village.Id, Clock = Clock.Realtime, Agents = new() { scout } });
await session.SendAsync(new[] { new MoveToCommand { Agent = "scout", To = (18, 24) } });
using var frames = session.Frames(new StreamOptions { After = 0, Rate = 10 });
while (await frames.NextAsync() is Frame frame)
{
    Console.WriteLine($"{frame.Tick} {frame.Agents[0].Position}");
    if (frame.Events.Exists(happened => happened.Type == NavEventType.Arrived))
    {
        break;
    }
}
await session.DeleteAsync();
Console.WriteLine("arrived");
