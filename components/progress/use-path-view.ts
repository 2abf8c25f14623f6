// What the viewer has chosen to look at. The timeline, the graph and the notices all follow it.
import { useEffect, useMemo, useState } from 'react'
import { type Picks, useCurrentBlueprint, useProgress } from '@/lib/queries/request'
import type { Blueprint, Located, Progress } from '@/lib/server/services/requests/views'
import { type Entry, isCall, lineageOf, type Tree, toTree } from './entries'
import { picksOf } from './trail'

interface Selection {
  /** The sub-workflow step whose graph is shown. */
  call: string | null
  /** In that graph. */
  node: string | null
  /** The step whose details are open. */
  step: string | null
}

const NOTHING: Selection = { call: null, node: null, step: null }

export interface PathView {
  progress: Progress
  /** Of the version that the request is on now. */
  blueprint: Blueprint
  error: Error | null
  tree: Tree
  picks: Picks
  call: Entry | null
  selectedNode: string | null
  chosenStep: string | null
  pick(step: string, iteration: number | null): void
  /** Keeps the loops around a step on their iterations, which otherwise move on with the request. */
  hold(entry: Entry): void
  choose(entry: Entry | null): void
  /** From the graph, with the step that the node stands for there. */
  chooseNode(node: string | null, entry?: Entry): void
  showGraphOf(call: Entry | null): void
  goTo(located: Located): void
}

export function usePathView(initial: Progress, initialBlueprint: Blueprint): PathView {
  const [picks, setPicks] = useState<Picks>({})
  const [selection, setSelection] = useState(NOTHING)
  const [lastRead, setLastRead] = useState(initial)
  // A read with new picks may fail, and what is on screen then stays.
  const { data: progress = lastRead, error } = useProgress(initial.request.id, picks, initial)
  if (progress !== lastRead) setLastRead(progress)
  const blueprint = useCurrentBlueprint(progress.request, initial.request.version, initialBlueprint)
  const tree = useMemo(() => toTree(progress), [progress])
  const scrollTo = useScrollToStep(tree)

  const call = tree.byId.get(selection.call) ?? null
  const isCallGone = selection.call !== null && call === null

  function addPicks(more: Picks): void {
    setPicks((before) => {
      const stillShown = Object.entries(before).filter(([step]) => tree.byId.has(step))
      return { ...Object.fromEntries(stillShown), ...more }
    })
  }

  function hold(entry: Entry): void {
    const inLoops = lineageOf(entry).filter(({ parent }) => parent?.step.iterations)
    addPicks(Object.fromEntries(inLoops.map(({ step }) => [step.parent, step.iteration])))
  }

  function choose(entry: Entry | null): void {
    if (!entry) {
      const leavesCall = selection.step === selection.call
      setSelection({ ...NOTHING, call: (leavesCall ? call?.call : call)?.step.id ?? null })
      return
    }
    const { id, node } = entry.step
    const opensGraph = isCall(entry.step) && entry.inside.entries.length > 0
    hold(entry)
    setSelection(
      opensGraph ? { call: id, node: null, step: id } : { call: entry.call?.step.id ?? null, node, step: id },
    )
  }

  return {
    progress,
    blueprint,
    error,
    tree,
    picks,
    call,
    selectedNode: isCallGone ? null : selection.node,
    chosenStep: selection.step,
    pick: (step, iteration) => addPicks({ [step]: iteration }),
    hold,
    choose,
    chooseNode(node, entry) {
      if (entry) choose(entry)
      else setSelection({ call: call?.step.id ?? null, node, step: null })
      scrollTo(entry?.step.id ?? null)
    },
    showGraphOf: (entry) => setSelection({ ...NOTHING, call: entry?.step.id ?? null }),
    goTo({ step, under }) {
      const caller = under.findLast(({ kind }) => kind === 'subworkflow')
      addPicks(picksOf(under))
      setSelection({ call: caller?.step ?? null, node: step.node, step: step.id })
      scrollTo(step.id, { focus: true })
    },
  }
}

/** Waits for the step, which may have to be fetched first. */
function useScrollToStep(tree: Tree): (step: string | null, options?: { focus: boolean }) => void {
  const [wanted, setWanted] = useState<{ step: string; focus?: boolean } | null>(null)
  useEffect(() => {
    if (!wanted || !tree.byId.has(wanted.step)) return
    const item = document.getElementById(wanted.step)
    item?.scrollIntoView({ block: 'nearest' })
    if (wanted.focus) item?.querySelector('button')?.focus({ preventScroll: true })
    setWanted(null)
  }, [wanted, tree])
  return (step, options) => setWanted(step === null ? null : { step, ...options })
}
