#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Newtonsoft.Json;
using Newtonsoft.Json.Serialization;

namespace Navd
{
    /// <summary>The fields that can give a point's height. The first is filled in where the caller set none.</summary>
    [AttributeUsage(AttributeTargets.Property)]
    internal sealed class HeightInAttribute : Attribute
    {
        public HeightInAttribute(params string[] fields) => Fields = fields;

        public string[] Fields { get; }
    }

    /// <summary>Writes the heights of a request's 3D points beside them, and leaves the request as it was.</summary>
    internal sealed class HeightResolver : AxisResolver
    {
        public HeightResolver(bool zUp) : base(zUp) { }

        protected override IList<JsonProperty> CreateProperties(Type type, MemberSerialization memberSerialization)
        {
            var properties = base.CreateProperties(type, memberSerialization);
            foreach (var property in properties.Where(property => HoldsPoints(property.PropertyType!)))
            {
                var heights = property.AttributeProvider!.GetAttributes(false).OfType<HeightInAttribute>()
                    .SelectMany(attribute => attribute.Fields)
                    .Select(name => properties.First(other => other.PropertyName == name));
                var field = new PointField(property.ValueProvider!, heights.ToList(), ZUp);
                (property.ValueProvider, property.Converter) = (field, field);
            }
            return properties;
        }

        private static bool HoldsPoints(Type type) =>
            type == typeof(Point) || type.GenericTypeArguments.Any(HoldsPoints);

        /// <summary>A converter is given only a field's value, so this passes off the field's owner as that.</summary>
        private sealed class PointField : JsonConverter, IValueProvider
        {
            private static readonly Regex Floor = new(@"\bwalkable\[\d+\]\.polygon$");

            private readonly IValueProvider points;
            private readonly List<JsonProperty> heights;
            private readonly bool zUp;

            public PointField(IValueProvider points, List<JsonProperty> heights, bool zUp) =>
                (this.points, this.heights, this.zUp) = (points, heights, zUp);

            // The owner is wrapped, as it would otherwise be taken for a loop.
            public object? GetValue(object target) => points.GetValue(target) == null ? null : Tuple.Create(target);

            public override void WriteJson(JsonWriter writer, object? value, JsonSerializer serializer)
            {
                var owner = ((Tuple<object>)value!).Item1;
                var given = points.GetValue(owner);
                var all = Flatten(given).ToList();
                var is3D = all.Exists(point => point.Is3D);
                if (is3D && !all.TrueForAll(point => point.Is3D))
                {
                    throw new ArgumentException($"{writer.Path} mixes 2D and 3D points");
                }
                var fills = is3D && WantsHeight(owner, writer.Path);
                serializer.Serialize(writer, given);
                if (fills)
                {
                    writer.WritePropertyName(heights[0].PropertyName!);
                    serializer.Serialize(
                        writer, given is Point one ? one.Height(zUp) : all.Select(it => it.Height(zUp)));
                }
            }

            public override bool CanConvert(Type objectType) => true;

            public void SetValue(object target, object? value) => throw new NotSupportedException();

            public override object ReadJson(
                JsonReader reader, Type objectType, object? existingValue, JsonSerializer serializer) =>
                throw new NotSupportedException();

            private static IEnumerable<Point> Flatten(object? value) => value switch
            {
                Point point => new[] { point },
                IEnumerable list => list.Cast<object?>().SelectMany(Flatten),
                _ => Enumerable.Empty<Point>(),
            };

            // navd refuses heights on any shape but a floor.
            private bool WantsHeight(object owner, string path) =>
                heights.Count > 0
                && heights.TrueForAll(height => height.ValueProvider!.GetValue(owner) == null)
                && (owner is not Shape || Floor.IsMatch(path));
        }
    }
}
