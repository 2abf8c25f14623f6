import { type ComponentProps, type PointerEvent, useState } from 'react'

interface Reorder {
  /** The item that is being dragged, and the place that it would take. */
  dragging: { from: number; to: number } | undefined
  gripOf(index: number): ComponentProps<'button'>
}

/** For grips inside the items of an <ol>. A grip is dragged, by a finger too, or moved with the arrow keys. */
export function useReorder(count: number, move: (from: number, to: number) => void): Reorder {
  const [dragging, setDragging] = useState<Reorder['dragging']>()

  function follow(from: number, { currentTarget, clientY }: PointerEvent): void {
    const others = [...(currentTarget.closest('ol')?.children ?? [])].toSpliced(from, 1)
    const boxes = others.map((item) => item.getBoundingClientRect())
    setDragging({ from, to: boxes.filter(({ top, height }) => top + height / 2 < clientY).length })
  }

  return {
    dragging,
    gripOf: (index) => ({
      onPointerDown(event) {
        if (event.button !== 0) return
        event.currentTarget.setPointerCapture(event.pointerId)
        setDragging({ from: index, to: index })
      },
      onPointerMove: (event) => dragging && follow(index, event),
      onPointerUp: () => dragging && dragging.to !== index && move(index, dragging.to),
      onLostPointerCapture: () => setDragging(undefined),
      onKeyDown(event) {
        const step = { ArrowUp: -1, ArrowDown: 1 }[event.key]
        if (!step) return
        event.preventDefault()
        event.stopPropagation()
        if (index + step >= 0 && index + step < count) move(index, index + step)
      },
    }),
  }
}
