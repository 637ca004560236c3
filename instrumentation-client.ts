/** Next calls this within the transition of every navigation. `PageProgress` shows it. */
export function onRouterTransitionStart(): void {
  dispatchEvent(new Event('navigating'))
}
