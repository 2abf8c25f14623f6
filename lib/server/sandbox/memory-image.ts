// The memory of QuickJS's WebAssembly holds static data, then a stack that grows down, then a heap that grows up.
// These places are those of one build, and `assertKnownLayout` refuses another.
import { limits } from '../../limits'

const STACK_BOTTOM = 90_208
const HEAP_START = 5_333_088
/** Where the allocator keeps the end of the heap. It never gives memory back, so nothing past that was ever used. */
const HEAP_END_ADDRESS = 86_864
const FIRST_HEAP_END = HEAP_START + 8096

/** The top of the stack, which every script uses. */
const SHALLOW_STACK_BYTES = 32 * 1024
/** QuickJS checks the stack's depth as a function is entered, so the last few frames may lie past the limit. */
const DEEP_STACK_BYTES = limits.scriptStackBytes + 128 * 1024
/** Never written to, so it takes no memory. */
const UNUSED_STACK = Buffer.alloc(DEEP_STACK_BYTES - SHALLOW_STACK_BYTES)

/** For a memory in which no runtime has been made yet. */
export function assertKnownLayout(memory: WebAssembly.Memory): void {
  if (Buffer.from(memory.buffer).readUInt32LE(HEAP_END_ADDRESS) !== FIRST_HEAP_END) {
    throw new Error('This build of QuickJS lays its memory out in an unknown way')
  }
}

/** A copy of the memory, to go back to. It is taken and restored between calls, when the stack is empty. */
export class MemoryImage {
  readonly #bytes: Buffer
  readonly #deepStack: Buffer
  readonly #staticData: Buffer
  readonly #heap: Buffer

  constructor(memory: WebAssembly.Memory) {
    this.#bytes = Buffer.from(memory.buffer)
    this.#deepStack = this.#bytes.subarray(HEAP_START - DEEP_STACK_BYTES, HEAP_START - SHALLOW_STACK_BYTES)
    this.#staticData = Buffer.from(this.#bytes.subarray(0, STACK_BOTTOM))
    this.#heap = Buffer.from(this.#bytes.subarray(HEAP_START, this.#heapEnd()))
    this.#clearStack()
  }

  /** The most that the heap has held since the last restore. */
  usedHeapBytes(): number {
    return this.#heapEnd() - HEAP_START
  }

  /** Puts back all that a script can have used, also what QuickJS has freed or would not read. */
  restore(): void {
    this.#bytes.fill(0, HEAP_START + this.#heap.length, this.#heapEnd())
    this.#bytes.set(this.#heap, HEAP_START)
    this.#bytes.set(this.#staticData, 0)
    this.#clearStack()
  }

  #heapEnd(): number {
    return this.#bytes.readUInt32LE(HEAP_END_ADDRESS)
  }

  #clearStack(): void {
    this.#bytes.fill(0, HEAP_START - SHALLOW_STACK_BYTES, HEAP_START)
    // Writing would make the system find real memory for pages that were never used.
    if (!this.#deepStack.equals(UNUSED_STACK)) this.#deepStack.fill(0)
  }
}
