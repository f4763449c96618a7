// A stand-in for the few parts of Unity that the package uses. It has extra fields, for tests to set.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class Object
    {
        public static readonly List<Transform> Scene = new();

        public string name { get; set; }

        public static Transform Instantiate(Transform original, Vector3 position, Quaternion rotation)
        {
            Scene.Add(new Transform { position = position });
            return Scene[Scene.Count - 1];
        }

        public static void Destroy(Object body) => Scene.Remove((Transform)body);
    }

    public class MonoBehaviour : Object { }

    public sealed class GameObject : Object
    {
        public bool activeInHierarchy = true;
        public object[] components;

        public T[] GetComponentsInChildren<T>(bool includeInactive) => components.OfType<T>().ToArray();
    }

    public sealed class Transform : Object
    {
        public Vector3 position, forward;
        public Matrix4x4 localToWorldMatrix = new() { m00 = 1, m11 = 1, m22 = 1 };

        public Object gameObject => this;
    }

    public class Collider : Object
    {
        public bool enabled = true, isTrigger;
        public GameObject gameObject = new();
        public Transform transform = new();
        public Object attachedRigidbody;
    }

    public sealed class BoxCollider : Collider
    {
        public Vector3 center, size;
    }

    public sealed class SphereCollider : Collider
    {
        public Vector3 center;
        public float radius;
    }

    public sealed class CapsuleCollider : Collider
    {
        public Vector3 center;
        public float radius, height;
        public int direction;
    }

    public sealed class MeshCollider : Collider
    {
        public Mesh sharedMesh;
    }

    public sealed class TerrainCollider : Collider
    {
        public TerrainData terrainData;
    }

    public sealed class Mesh : Object
    {
        public bool isReadable = true;
        public Vector3[] vertices;
        public int[] triangles;
    }

    public sealed class TerrainData : Object
    {
        public Vector3 size;
        public float[,] heights;
        public bool[,] solid;

        public int heightmapResolution => heights.GetLength(0);

        public int holesResolution => heightmapResolution - 1;

        public float[,] GetHeights(int xBase, int yBase, int width, int height) => heights;

        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => solid;
    }

    public sealed class TextAsset : Object
    {
        public byte[] bytes;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public override string ToString() => FormattableString.Invariant($"({x:F2}, {y:F2}, {z:F2})");
    }

    /// <summary>By row and then column.</summary>
    public struct Matrix4x4
    {
        public float m00, m01, m02, m03, m10, m11, m12, m13, m20, m21, m22, m23;
    }

    public struct Quaternion
    {
        public static Quaternion identity => default;
    }

    public static class Application
    {
        public static bool isPlaying => true;
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string text) { }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public bool isLoaded;
        public GameObject root;

        public GameObject[] GetRootGameObjects() => new[] { root };
    }

    public static class SceneManager
    {
        public static readonly List<Scene> Scenes = new();

        public static int sceneCount => Scenes.Count;

        public static Scene GetSceneAt(int index) => Scenes[index];
    }
}

namespace UnityEngine.AI
{
    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices, areas;
    }

    public struct NavMeshBuildSettings
    {
        public int agentTypeID;
        public float agentRadius, agentHeight, agentClimb;
    }

    public static class NavMesh
    {
        public static NavMeshTriangulation Baked =
            new() { vertices = new Vector3[0], indices = new int[0], areas = new int[0] };

        public static NavMeshTriangulation CalculateTriangulation() => Baked;

        public static NavMeshBuildSettings GetSettingsByID(int agentTypeID) =>
            agentTypeID == 0
                ? new() { agentRadius = 0.5f, agentHeight = 2, agentClimb = 0.75f }
                : new() { agentTypeID = -1 };

        public static float GetAreaCost(int areaIndex) => 2 + areaIndex;
    }
}
