import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { newQuickJSWASMModule, newVariant, type QuickJSWASMModule, RELEASE_SYNC } from 'quickjs-emscripten'
import { assertKnownLayout } from './memory-image'

const PAGE_BYTES = 64 * 1024

/** One instance of QuickJS's WebAssembly. */
export interface Instance {
  quickJs: QuickJSWASMModule
  memory: WebAssembly.Memory
  /** Whether it has ever asked for more memory than it has. */
  hasRunOut(): boolean
}

/** Instances of one module share its machine code, which V8 improves as they run. */
export function compileQuickJs(): WebAssembly.Module {
  const library = createRequire(import.meta.url).resolve('quickjs-emscripten')
  const file = createRequire(library).resolve('@jitl/quickjs-wasmfile-release-sync/wasm')
  return new WebAssembly.Module(readFileSync(file))
}

/**
 * In this build QuickJS's own limit only refuses one huge allocation, so the size of the memory is the real limit.
 * It has its full size from the start, which costs nothing until a page is used: quickjs-emscripten keeps views on it
 * across calls, and growth would detach them.
 */
export async function instantiate(wasmModule: WebAssembly.Module, memoryBytes: number): Promise<Instance> {
  const pages = Math.ceil(memoryBytes / PAGE_BYTES)
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages })
  // With no memory left for an error, QuickJS throws null. The attempt to grow is the sure sign.
  let hasRunOut = false
  memory.grow = () => {
    hasRunOut = true
    throw new RangeError('The memory is full')
  }
  const quickJs = await newQuickJSWASMModule(newVariant(RELEASE_SYNC, { wasmModule, wasmMemory: memory }))
  assertKnownLayout(memory)
  return { quickJs, memory, hasRunOut: () => hasRunOut }
}
