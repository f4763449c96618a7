using System;
using System.Linq;
using System.Net.Http;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;
using Navd;
using Newtonsoft.Json.Linq;

internal static class Points
{
    private static readonly Vector3 A = new(1, 2, 3), B = new(4, 5, 6), C = new(7, 8, 9);

    public static async Task AVectorIsSentAsAPairAndAHeight()
    {
        var query = new PathQuery { From = A, To = B };
        await ExpectBody(map => map.PathAsync(query), "{from: [1,3], from_height: 2, to: [4,6], to_height: 5}");
        await ExpectBody(
            map => map.PathAsync(query), "{from: [1,2], from_height: 3, to: [4,5], to_height: 6}", UpAxis.Z);
        Expect.Equal(query.FromHeight, null);
        await ExpectBody(
            map => map.MatrixAsync(new MatrixQuery { Sources = new[] { A, B }.ToPoints(), Targets = { (1, 2) } }),
            "{sources: [[1,3], [4,6]], source_heights: [2,5], targets: [[1,2]]}");
    }

    public static async Task APairIsSentAsItIsWhicheverAxisIsUp() =>
        await ExpectBody(
            map => map.PathAsync(new PathQuery { From = (1, 2), To = (3, 4) }), "{from: [1,2], to: [3,4]}", UpAxis.Z);

    public static async Task TheCallersHeightCountsAndOneWithNoFieldIsDropped() =>
        await ExpectBody(
            map => map.VisibilityAsync(new VisibilityQuery { From = A, FromHeight = 0, Facing = B, Range = 1 }),
            "{from: [1,3], from_height: 0, facing: [4,6], range: 1}");

    public static async Task OnlyAFloorTakesHeightsAndMeshesAndPropertiesAreLeftAlone()
    {
        var shape = new Shape { Polygon = new() { A, B, C } };
        var flat = new Shape { Polygon = shape.Polygon, Height = 1, Holes = new() { shape.Polygon } };
        var mesh = new TriangleMesh { Vertices = { new() { 1, 2, 3 } }, Properties = JToken.Parse("{to: [1,2,3]}") };
        var items =
            new MapItems { Walkable = new() { shape, flat }, Obstacles = new() { shape }, Meshes = new() { mesh } };
        const string Plan = "[[1,3], [4,6], [7,9]]";
        await ExpectBody(
            map => map.EditAsync(new MapEdit { Put = items }),
            "{put: {walkable: [{polygon: " + Plan + ", heights: [2,5,8]}, {polygon: " + Plan + ", height: 1, holes: ["
                + Plan + "]}], obstacles: [{polygon: " + Plan + "}],"
                + "meshes: [{vertices: [[1,2,3]], triangles: [], properties: {to: [1,2,3]}}]}}");
    }

    public static async Task MixedListsAndUnknownAxesAreRefused()
    {
        var batch = new PathBatch { Queries = { new PathQuery(), new PathQuery { Blocked = new() { A, (1, 2) } } } };
        await Expect.Failure<ArgumentException>(
            () => ExpectBody(map => map.PathsAsync(batch), ""), "queries[1].blocked mixes 2D and 3D points");
        await Expect.Failure<ArgumentException>(() => ExpectBody(null, "", new UpAxis("x")), "Up is y or z, not \"x\"");
    }

    public static async Task RepliesComeBackInTheClientsAxes(string url)
    {
        foreach (var up in new[] { UpAxis.Y, UpAxis.Z })
        {
            Vector3 At(float x, float y, float height) => up == UpAxis.Y ? new(x, height, y) : new(x, y, height);
            Shape Floor(int level, float height) => new()
            {
                Polygon = new() { At(0, 0, height), At(20, 0, height), At(20, 10, height), At(0, 10, height) },
                Level = level,
            };
            using var client = new Client(url, new ClientOptions { Up = up });
            var map = await client.UploadAsync(new MapDocument { Walkable = { Floor(0, -1), Floor(1, 3) } });
            var (start, goal) = (At(2, 7, 3), At(2, 4, 3));

            var path = await map.PathAsync(new PathQuery { From = start, To = goal });
            Expect.That(path.Points3D().SequenceEqual(new[] { start, goal }));
            Expect.Equal(path.Points[0], new Point(2, 7));
            Expect.Near((await map.NearestAsync(new NearestQuery { Point = At(2, 7, 4) })).Point3D(), start);
            var hit = await map.RaycastAsync(new RaycastQuery { From = start, To = At(2, 30, 3) });
            Expect.Near(hit.Point3D(), At(2, 10, 3));
            Expect.Near(hit.Normal3D(), At(0, -1, 0));
            Expect.That((await map.NavmeshAsync()).Vertices3D().Any(it => Vector3.Distance(it, At(20, 10, -1)) < 1e-3));
            Expect.Near((await map.SourceAsync()).Walkable[1].Polygon3D()[2], At(20, 10, 3));

            var session = await client.StartAsync(
                new SessionRequest { Map = map.Id, Agents = new() { new AgentSpec { Id = "a", Position = start } } });
            Expect.Near(session.Frame.Agents[0].Position3D(), start);
            var order = new MoveToCommand { Agent = "a", To = goal };
            var full = (await session.StepAsync(10, new[] { order })).Agents[0];
            var packed = (await session.RefreshAsync(new FrameOptions { Packed = true })).Packed.Unpack()[0];
            Expect.Near(Vector3.Normalize(full.Velocity3D()), At(0, -1, 0));
            Expect.Near(packed.Position3D(), At(2, (float)full.Position.Y, 3));
            Expect.Near(packed.Velocity3D(), full.Velocity3D());
            Expect.Near(packed.Facing3D(), At((float)full.Facing.X, (float)full.Facing.Y, 0));
            var buffer = new FrameBuffer();
            buffer.Push(session.Frame);
            Expect.Near(buffer.Sample()[0].Position3D(), packed.Position3D());
            var arrived = (await session.StepAsync(90)).Events.Single(it => it.Type == NavEventType.Arrived);
            Expect.Near(arrived.Position3D(), goal, 0.15);
        }
    }

    private static async Task ExpectBody(Func<Map, Task> call, string wanted, UpAxis? up = null)
    {
        var recorder = new Recorder();
        using var client = new Client(options: new ClientOptions { Handler = recorder, Up = up ?? UpAxis.Y });
        await call(await client.MapAsync("any"));
        var (got, expected) = (JToken.Parse(recorder.Body.Replace(".0", "")), JToken.Parse(wanted));
        Expect.That(JToken.DeepEquals(got, expected), $"{recorder.Body}\nis not {wanted}");
    }

    /// <summary>Answers everything itself, so nothing is sent.</summary>
    private sealed class Recorder : HttpMessageHandler
    {
        public string Body { get; private set; }

        protected override async Task<HttpResponseMessage> SendAsync(
            HttpRequestMessage request, CancellationToken cancel)
        {
            Body = request.Content == null ? null : await request.Content.ReadAsStringAsync();
            return new HttpResponseMessage { Content = new StringContent("{}") };
        }
    }
}
