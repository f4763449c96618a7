// Plays the shared scenario and prints a report for tests/sdk/scenario.py: Scenario SCENARIO_FILE URL
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;
using Navd;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

// Many players' machines write a half as 0,5.
var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
culture.NumberFormat.NumberDecimalSeparator = ",";
CultureInfo.DefaultThreadCurrentCulture = culture;

var settings = new JsonSerializerSettings
{
    DateParseHandling = DateParseHandling.None,
    StringEscapeHandling = StringEscapeHandling.EscapeNonAscii,
};
var scenario = JsonConvert.DeserializeObject<JObject>(File.ReadAllText(args[0]), settings);
var report = new Dictionary<string, object>();
using var client = new Client(args[1], new ClientOptions { Key = "sesame" });
using var hasty = new Client(args[1], new ClientOptions { Timeout = TimeSpan.FromSeconds(0.5), Retries = 1 });
await client.CheckHealthAsync();
await client.CheckReadyAsync();
report["metrics"] = (await client.MetricsAsync()).Contains("navd_");
report["timed_out"] = await Failure(hasty.MapAsync("slow"));
var map = await UseMap();
await UseSession();
await map.DeleteAsync(ifRevision: 3);
Console.WriteLine(JsonConvert.SerializeObject(report, settings));

async Task<Map> UseMap()
{
    var (id, file) = (scenario["session"]["map"].ToString(), Encoding.UTF8.GetBytes(scenario["map"].ToString()));
    await client.UploadAsync(file, id, new ImportOptions { Radii = new() { 0.4, 0.5 } });
    var yard = await client.MapAsync(id);
    report["map"] = await Answers(yard);
    var picture = await yard.ExportAsync("grid", "png", new GraphOptions { Size = 64 });
    report["picture"] = Encoding.ASCII.GetString(picture, 1, 3) == "PNG";
    report["invalid"] = await Failure(yard.PathAsync(new PathQuery { From = (2, 2), To = (3, 3), Radius = -1 }));
    report["missing"] = await Failure(client.MapAsync("nowhere"));
    var edit = scenario["edit"].ToObject<MapEdit>();
    var edited = await yard.EditAsync(edit);
    report["lost_edit"] = await Failure(yard.EditAsync(edit, force: true));
    report["revisions"] = new[] { edited.Revision, (await yard.RefreshAsync()).Revision };
    report["maps"] = (await client.MapsAsync()).Select(summary => summary.Id);
    return yard;
}

async Task UseSession()
{
    var session = await client.StartAsync(scenario["session"].ToObject<SessionRequest>(), "match");
    var (steps, streamed, positions) = (new List<object>(), new List<long>(), new Dictionary<string, object>());
    using var frames = session.Frames(new StreamOptions { After = 0, Agents = AgentFilter.Changed, Packed = true });

    async Task CatchUp()
    {
        Frame frame;
        do
        {
            frame = await frames.NextAsync();
            streamed.AddRange(frame.Events.Select(happened => happened.Seq));
            frame.Packed.Unpack().ForEach(it => positions[it.Id] = new[] { it.Position.X, it.Position.Y, it.Height });
            frame.Removed?.ForEach(id => positions.Remove(id));
        }
        while (frame.Tick < session.Frame.Tick);
    }

    await CatchUp();
    foreach (var round in scenario["rounds"].Children())
    {
        await session.SendAsync(round["send"].ToObject<Command[]>());
        var frame = await session.StepAsync(round["ticks"].ToObject<long>(), round["commands"].ToObject<Command[]>());
        steps.Add(new { hash = frame.Hash, events = frame.Events.Select(happened => happened.Seq) });
        await CatchUp();
    }
    (report["steps"], report["streamed"], report["positions"], report["missed"]) =
        (steps, streamed, positions, frames.Missed);

    report["session"] = await Answers(session);
    report["history"] = (await session.EventsAsync(1, limit: 2)).Items.Select(happened => happened.Seq);
    report["sight_range"] = (await session.AgentAsync("zombie #1")).Settings.Senses.SightRange;
    report["ticket"] = (await session.TicketAsync()).Value != "";
    report["sessions"] = (await client.SessionsAsync()).Select(summary => summary.Id);

    var restored =
        await client.RestoreAsync(await session.SnapshotAsync(), settings: new SessionRequest { Durable = false });
    report["restored"] = (await restored.StepAsync(30)).Hash;
    await restored.DeleteAsync();
    var reopened = await client.SessionAsync("match");
    await reopened.SetClockAsync(Clock.Manual);
    report["hash"] = (await reopened.StepAsync(30)).Hash;
    report["stale"] = await Failure(session.StepAsync());
    await session.DeleteAsync();
    while (await frames.NextAsync() != null) { }
}

async Task<object> Answers(World world)
{
    T Question<T>(string name) => scenario["questions"][name].ToObject<T>();
    return new
    {
        path = await world.PathAsync(Question<PathQuery>("path")),
        paths = await world.PathsAsync(Question<PathBatch>("paths")),
        nearest = await world.NearestAsync(Question<NearestQuery>("nearest")),
        raycast = await world.RaycastAsync(Question<RaycastQuery>("raycast")),
        raycasts = await world.RaycastsAsync(Question<RaycastBatch>("raycasts")),
        matrix = await world.MatrixAsync(Question<MatrixQuery>("matrix")),
        sample = await world.SampleAsync(Question<SampleQuery>("sample")),
        visibility = await world.VisibilityAsync(Question<VisibilityQuery>("visibility")),
        reach = await world.ReachAsync(Question<ReachQuery>("reach")),
        flow_field = await world.FlowFieldAsync(Question<FlowFieldQuery>("flow_field")),
        tactical = await world.TacticalAsync(Question<TacticalQuery>("tactical")),
        source = await world.SourceAsync(),
        navmesh = await world.NavmeshAsync(Question<GraphOptions>("navmesh")),
        grid = await world.GridAsync(Question<GraphOptions>("grid")),
        waypoints = await world.WaypointsAsync(Question<GraphOptions>("waypoints")),
    };
}

static async Task<object> Failure(Task call)
{
    try
    {
        await call;
        return "no failure";
    }
    catch (ApiException error)
    {
        return new { status = error.Status, code = error.Code, pointer = error.Pointer, in_doubt = error.InDoubt };
    }
    catch (NetworkException error)
    {
        return error is TimedOutException ? true : new { in_doubt = error.InDoubt };
    }
}
