import type { KindView } from './view'

export const stop: KindView = {
  group: 'Start and end',
  summary: () => 'Ends this path only',
  Form: () => <p className="text-muted-foreground">A Stop has no settings. To end the whole request, use an End.</p>,
}
