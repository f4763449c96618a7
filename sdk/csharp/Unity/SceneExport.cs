#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;
using Numerics = System.Numerics;

namespace Navd
{
    /// <summary>Reads Unity's loaded scenes as a map, in their own coordinates. Call it on the main thread.</summary>
    public static class SceneExport
    {
        /// <summary>
        /// The box, sphere, capsule, mesh and terrain colliders, but for triggers and those that are disabled.
        /// </summary>
        /// <param name="include">Says which to take, so that players and loose crates can be left out.</param>
        /// <param name="terrainStep">Keeps one in this many of a terrain's samples each way.</param>
        public static MapDocument Colliders(Func<Collider, bool>? include = null, int terrainStep = 1)
        {
            var colliders = Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt)
                .Where(scene => scene.isLoaded)
                .SelectMany(scene => scene.GetRootGameObjects())
                .SelectMany(root => root.GetComponentsInChildren<Collider>(true))
                .Where(collider => collider.enabled && collider.gameObject.activeInHierarchy && !collider.isTrigger);
            var level = new LevelBuilder();
            foreach (var collider in colliders.Where(include ?? (_ => true)))
            {
                Add(level, collider, terrainStep);
            }
            return Document(level, "the loaded scenes have no collider to export");
        }

        /// <summary>The baked navmesh, with the costs of its areas.</summary>
        /// <param name="agentTypeId">The agent type that it was baked for. Default Humanoid.</param>
        public static MapDocument BakedNavmesh(int agentTypeId = 0)
        {
            var (baked, agent) = (NavMesh.CalculateTriangulation(), NavMesh.GetSettingsByID(agentTypeId));
            if (agent.agentTypeID != agentTypeId)
            {
                throw new ArgumentException($"there is no agent type {agentTypeId}", nameof(agentTypeId));
            }
            var level = new LevelBuilder();
            level.AddNavmesh(Vectors(baked.vertices), baked.indices, baked.areas);
            var document = Document(level, "the loaded scenes have no baked navmesh");
            document.Inset = agent.agentRadius;
            document.Bake = new BakeSettings { AgentHeight = agent.agentHeight, MaxStep = agent.agentClimb };
            document.Costs = baked.areas.Distinct().Where(area => area != 0).ToDictionary(
                area => LevelBuilder.AreaType(area)!,
                area => (double)NavMesh.GetAreaCost(area) / NavMesh.GetAreaCost(0));
            return document;
        }

        private static void Add(LevelBuilder level, Collider collider, int terrainStep)
        {
            var (name, toWorld) = (collider.name, Matrix(collider.transform.localToWorldMatrix));
            switch (collider)
            {
                case BoxCollider box:
                    level.AddBox(name, toWorld, Vector(box.center), Vector(box.size));
                    break;
                case SphereCollider sphere:
                    level.AddSphere(name, toWorld, Vector(sphere.center), sphere.radius);
                    break;
                case CapsuleCollider it:
                    level.AddCapsule(name, toWorld, Vector(it.center), it.radius, it.height, it.direction);
                    break;
                case MeshCollider { sharedMesh: var mesh } when mesh != null:
                    if (!mesh.isReadable && Application.isPlaying)
                    {
                        throw new InvalidOperationException($"turn on Read/Write for the mesh of \"{name}\"");
                    }
                    level.AddMesh(name, toWorld, Vectors(mesh.vertices), mesh.triangles);
                    break;
                // A terrain is neither turned nor scaled by its transform.
                case TerrainCollider { terrainData: var data } when data != null:
                    var heights = data.GetHeights(0, 0, data.heightmapResolution, data.heightmapResolution);
                    var solid = data.GetHoles(0, 0, data.holesResolution, data.holesResolution);
                    level.AddTerrain(name, toWorld.Translation, Vector(data.size), heights, solid, terrainStep);
                    break;
            }
        }

        private static MapDocument Document(LevelBuilder level, string whyEmpty) =>
            level.Meshes.Count > 0 ? new() { Meshes = level.Meshes } : throw new InvalidOperationException(whyEmpty);

        private static Numerics.Vector3 Vector(Vector3 vector) => new(vector.x, vector.y, vector.z);

        private static List<Numerics.Vector3> Vectors(Vector3[] vectors) => vectors.Select(Vector).ToList();

        // Unity multiplies columns, and System.Numerics rows.
        private static Numerics.Matrix4x4 Matrix(Matrix4x4 m) =>
            new(m.m00, m.m10, m.m20, 0, m.m01, m.m11, m.m21, 0, m.m02, m.m12, m.m22, 0, m.m03, m.m13, m.m23, 1);
    }
}
