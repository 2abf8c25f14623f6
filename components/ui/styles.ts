/** The box of a text control. Its text is 16px on touch screens, because iOS zooms in on anything smaller. */
export const controlClasses = [
  'w-full min-w-0 rounded-md border border-input border-b-control bg-surface px-2.5 text-sm text-foreground',
  'transition-colors placeholder:text-muted-foreground hover:border-control pointer-coarse:text-lg',
  'focus-visible:-outline-offset-1 aria-invalid:border-danger aria-invalid:outline-danger',
  'disabled:cursor-not-allowed disabled:border-input disabled:bg-muted disabled:text-muted-foreground',
].join(' ')

/** A panel that floats beside its trigger. */
export const floatingClasses =
  'z-50 max-w-[calc(100vw-1rem)] animate-pop-in rounded-lg border bg-popover text-popover-foreground shadow-md outline-none'

export const overlayClasses = 'fixed inset-0 z-50 animate-fade-in bg-overlay'

export const modalClasses = [
  'fixed top-[8dvh] left-1/2 z-50 flex max-h-[84dvh] w-[calc(100vw-1.5rem)] -translate-x-1/2 flex-col',
  'animate-pop-in rounded-xl border bg-popover text-popover-foreground shadow-lg outline-none sm:top-[14dvh] sm:max-h-[76dvh]',
].join(' ')
