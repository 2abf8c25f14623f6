// Where a field goes when it is picked in the data pane, or dragged from it.
import { type DragEvent, useEffect, useMemo, useRef } from 'react'
import { create } from 'zustand'

export const REFERENCE_TYPE = 'application/x-throughline-reference'

type Point = { x: number; y: number }

interface Target {
  label: string
  seesIteration?: boolean
  isScript?: boolean
  /** A part of a setting takes a field only once it has had the focus. */
  isPart?: boolean
  /** `at` is where it was dropped. */
  insert(reference: string, at?: Point): void
}

const useTargets = create<{ mounted: Target[]; focused?: Target }>(() => ({ mounted: [] }))

/** The one that had the focus last, or else the panel's first. */
export function useCurrentTarget(): Target | undefined {
  return useTargets(({ mounted, focused }) => focused ?? mounted.find(({ isPart }) => !isPart))
}

interface TargetHandlers {
  onFocusCapture(): void
  onDragOver(event: DragEvent): void
  onDrop(event: DragEvent): void
}

/** Spread the handlers on the element around the control. Of several around each other, the innermost wins. */
export function useInsertTarget({ label, seesIteration, isScript, isPart, insert }: Target): TargetHandlers {
  const latestInsert = useRef(insert)
  useEffect(() => {
    latestInsert.current = insert
  })
  const target = useMemo<Target>(
    () => ({ label, seesIteration, isScript, isPart, insert: (...given) => latestInsert.current(...given) }),
    [label, seesIteration, isScript, isPart],
  )
  useEffect(() => {
    useTargets.setState(({ mounted }) => ({ mounted: [...mounted, target] }))
    return () =>
      useTargets.setState(({ mounted, focused }) => ({
        mounted: mounted.filter((other) => other !== target),
        focused: focused === target ? undefined : focused,
      }))
  }, [target])

  return {
    onFocusCapture: () => useTargets.setState({ focused: target }),
    onDragOver: (event) => event.dataTransfer.types.includes(REFERENCE_TYPE) && event.preventDefault(),
    onDrop(event) {
      const reference = event.dataTransfer.getData(REFERENCE_TYPE)
      if (!reference) return
      event.preventDefault()
      event.stopPropagation()
      insert(reference, { x: event.clientX, y: event.clientY })
    },
  }
}
