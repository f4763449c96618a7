#nullable enable
using System;
using System.Linq;
using System.Reflection;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Navd
{
    /// <summary>A converter that an attribute names, so that nothing asks what it can convert.</summary>
    internal abstract class NamedConverter : JsonConverter
    {
        public override bool CanConvert(Type objectType) => true;

        public override object? ReadJson(
            JsonReader reader, Type objectType, object? existingValue, JsonSerializer serializer) =>
            reader.TokenType == JsonToken.Null
                ? null
                : Read(reader, Nullable.GetUnderlyingType(objectType) ?? objectType, serializer);

        protected abstract object? Read(JsonReader reader, Type type, JsonSerializer serializer);
    }

    /// <summary>Points and cells, as arrays.</summary>
    internal sealed class PairConverter : NamedConverter
    {
        public bool ZUp { get; set; }

        public override void WriteJson(JsonWriter writer, object? value, JsonSerializer serializer)
        {
            object pair = value is Cell cell ? new[] { cell.X, cell.Y } : ((Point)value!).Plan(ZUp);
            serializer.Serialize(writer, pair);
        }

        protected override object? Read(JsonReader reader, Type type, JsonSerializer serializer)
        {
            var (x, y) = (reader.ReadAsDouble(), reader.ReadAsDouble());
            if (x == null || y == null || !reader.Read() || reader.TokenType != JsonToken.EndArray)
            {
                throw new JsonSerializationException($"{reader.Path} is not two numbers");
            }
            return type == typeof(Point) ? new Point(x.Value, y.Value, ZUp) : new Cell((long)x, (long)y);
        }
    }

    /// <summary>Enums, which are structs around a name so that they can hold one from a later release.</summary>
    internal sealed class NameConverter : NamedConverter
    {
        public override void WriteJson(JsonWriter writer, object? value, JsonSerializer serializer) =>
            serializer.Serialize(writer, value?.ToString());

        protected override object? Read(JsonReader reader, Type type, JsonSerializer serializer) =>
            Activator.CreateInstance(type, reader.Value?.ToString());
    }

    /// <summary>Chooses the subclass of a <see cref="Tagged"/>.</summary>
    internal sealed class UnionConverter : NamedConverter
    {
        public override bool CanWrite => false;

        public override void WriteJson(JsonWriter writer, object? value, JsonSerializer serializer) =>
            throw new NotSupportedException();

        protected override object? Read(JsonReader reader, Type type, JsonSerializer serializer)
        {
            var members = JObject.Load(reader);
            var tag = members["type"]?.ToString();
            var variant = type.GetCustomAttributes<VariantAttribute>().FirstOrDefault(known => known.Tag == tag);
            var value = Activator.CreateInstance(variant?.Kind ?? type)!;
            serializer.Populate(members.CreateReader(), value);
            return value;
        }
    }
}
