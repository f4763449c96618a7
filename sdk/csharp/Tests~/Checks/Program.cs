// Runs every public method of a class in this folder, and prints their names: Program CLASS URL
using System;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

foreach (var check in Type.GetType(args[0], throwOnError: true).GetMethods(BindingFlags.Public | BindingFlags.Static))
{
    Console.WriteLine(check.Name);
    var url = check.GetParameters().Select(_ => (object)args[1]).ToArray();
    await (check.Invoke(null, url) as Task ?? Task.CompletedTask);
}
