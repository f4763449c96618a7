using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;

namespace Navd.Samples
{
    /// <summary>
    /// Zombies that navd moves hunt a player that Unity moves. The map's (x, y) is Unity's (x, z), and a height its y.
    /// </summary>
    public sealed class Horde : MonoBehaviour
    {
        [Tooltip("Where navd listens.")]
        public string url = "http://127.0.0.1:7878";
        [Tooltip("A map in any format that navd reads. Name a binary file *.bytes.")]
        public TextAsset map;
        public Transform player;
        public Transform zombiePrefab;
        public int zombies = 20;

        private readonly Dictionary<string, Transform> bodies = new();
        private readonly HashSet<string> gone = new();
        private readonly List<AgentPose> poses = new();
        private FrameBuffer buffer;
        private CancellationTokenSource disabled;

        public static Vector3 ToUnity(Point point, float height = 0) => new((float)point.X, height, (float)point.Y);

        public static Point ToNavd(Vector3 vector) => new(vector.x, vector.z);

        // Unity resumes each await on the main thread, so the scene may be touched here.
        private async void OnEnable()
        {
            (buffer, disabled) = (new FrameBuffer(), new CancellationTokenSource());
            var cancel = disabled.Token;
            using var client = new Client(url);
            try
            {
                var session = await StartSessionAsync(client, cancel);
                await await Task.WhenAny(ReadFramesAsync(session, cancel), ReportPlayerAsync(session, cancel));
            }
            catch (OperationCanceledException)
            {
                // The component was disabled. The session's idle timeout deletes it.
            }
        }

        private void OnDisable()
        {
            disabled.Cancel();
            bodies.Keys.ToList().ForEach(Remove);
        }

        // Frames come less often than Unity draws, so the buffer fills in between them.
        private void Update()
        {
            gone.Clear();
            gone.UnionWith(bodies.Keys);
            foreach (var pose in buffer.Sample(into: poses).Where(pose => pose.Id != "player"))
            {
                if (!gone.Remove(pose.Id))
                {
                    bodies[pose.Id] = Instantiate(zombiePrefab, pose.Position3D(), Quaternion.identity);
                }
                var body = bodies[pose.Id];
                // On a map with no heights, a body's y is left to Unity.
                body.position = ToUnity(pose.Position, (float)(pose.Height ?? body.position.y));
                body.forward = pose.Facing3D();
            }
            foreach (var id in gone)
            {
                Remove(id);
            }
        }

        private async Task<Session> StartSessionAsync(Client client, CancellationToken cancel)
        {
            var level = await client.UploadAsync(map.bytes, "horde", cancel: cancel);
            var spots = await level.SampleAsync(new SampleQuery { Count = zombies, Radius = 0.4 }, cancel);
            var cast = spots.Points3D().Select(
                (spot, index) => new AgentSpec { Id = $"zombie-{index}", Brain = "zombie", Position = spot });
            var hero = new AgentSpec { Id = "player", Brain = "external", Position = ToNavd(player.position) };
            var request = new SessionRequest
            {
                Map = level.Id,
                Clock = Clock.Realtime,
                Durable = false,
                IdleTimeout = 10,
                Agents = cast.Append(hero).ToList(),
            };
            return await client.StartAsync(request, cancel: cancel);
        }

        private async Task ReadFramesAsync(Session session, CancellationToken cancel)
        {
            using var frames = session.Frames();
            while (await frames.NextAsync(cancel) is Frame frame && !cancel.IsCancellationRequested)
            {
                buffer.Push(frame);
            }
        }

        private async Task ReportPlayerAsync(Session session, CancellationToken cancel)
        {
            while (true)
            {
                var place = new PlaceCommand { Agent = "player", Position = player.position };
                await session.SendAsync(new[] { place }, cancel: cancel);
                await Task.Delay(50, cancel);
            }
        }

        private void Remove(string id)
        {
            // When a scene closes, Unity may have destroyed the body first.
            if (bodies[id] != null)
            {
                Destroy(bodies[id].gameObject);
            }
            bodies.Remove(id);
        }
    }
}
