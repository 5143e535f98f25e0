// The system that the C library sees: a clock, and no files, environment or output.

const BAD_DESCRIPTOR = 8;

export function systemCalls(
  module: WebAssembly.Module,
  memory: () => DataView,
): WebAssembly.ModuleImports {
  const calls: WebAssembly.ModuleImports = {};
  for (const { name } of WebAssembly.Module.imports(module)) calls[name] = () => BAD_DESCRIPTOR;
  return {
    ...calls,
    clock_time_get(_clock: number, _precision: bigint, out: number) {
      memory().setBigUint64(out, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    environ_sizes_get(count: number, size: number) {
      memory().setUint32(count, 0, true);
      memory().setUint32(size, 0, true);
      return 0;
    },
    environ_get: () => 0,
    proc_exit(status: number) {
      throw new WebAssembly.RuntimeError(`the C library ended with status ${status}`);
    },
  };
}
