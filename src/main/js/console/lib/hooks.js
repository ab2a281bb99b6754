import { api } from './api.js';
import { useEffect, useRef, useState } from './preact.js';

/**
 * @template T
 * @typedef {{data?: T, error?: string, reload: () => void}} Loading
 */

const RETRY_MS = 2000;

/** @param {unknown} error */
export function wordsOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Gets a path's JSON, and again whenever `version` changes. What was loaded stays in view meanwhile.
 *
 * @param {string} path
 * @param {unknown} [version]
 * @returns {Loading<any>}
 */
export function useJson(path, version) {
  const [state, setState] = useState(/** @type {{path: string, data?: unknown, error?: string}} */ ({ path }));
  const [round, setRound] = useState(0);
  const order = useRef({ path, asked: 0, shown: 0 }).current;
  useEffect(() => {
    order.path = path;
    const number = ++order.asked;
    // On a slow line every reply comes after the next request has left, and must still be shown.
    const show = (/** @type {Parameters<typeof setState>[0]} */ next) => {
      if (order.path !== path || number < order.shown) return;
      order.shown = number;
      setState(next);
    };
    api('GET', path).then(
      (data) => show({ path, data }),
      (error) => show((old) => ({ path, data: old.path === path ? old.data : undefined, error: wordsOf(error) })),
    );
  }, [path, version, round]);
  return { ...(state.path === path && state), reload: () => setRound((count) => count + 1) };
}

/**
 * Runs `work` again and again, for as long as the component is there and the tab is in view. A
 * browser has few connections to one server, so a hidden tab holds none.
 *
 * @param {(signal: AbortSignal) => Promise<unknown>} work
 * @param {unknown[]} inputs
 * @param {number} [pauseMs] between one run and the next
 * @returns {string} why the last run failed, until another has got going
 */
export function useRepeated(work, inputs, pauseMs = RETRY_MS) {
  const [error, setError] = useState('');
  const [visible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const note = () => setVisible(!document.hidden);
    document.addEventListener('visibilitychange', note);
    return () => document.removeEventListener('visibilitychange', note);
  }, []);
  useEffect(() => {
    const control = new AbortController();
    const repeat = async () => {
      while (visible && !control.signal.aborted) {
        const recovered = setTimeout(() => setError(''), RETRY_MS / 2);
        const failure = await work(control.signal).then(() => '', wordsOf);
        clearTimeout(recovered);
        if (!control.signal.aborted) setError(failure);
        await new Promise((resolve) => setTimeout(resolve, failure ? RETRY_MS : pauseMs));
      }
    };
    repeat();
    return () => control.abort();
  }, [visible, ...inputs]);
  return error;
}

/**
 * A number that grows this often, to reload by.
 *
 * @param {number} ms
 */
export function useTicks(ms) {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTicks((count) => count + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
  return ticks;
}

/** Something that a person starts. One runs at a time, and its failure is kept to be shown. */
export function useTask() {
  const [state, setState] = useState({ busy: false, error: '' });
  const running = useRef(false);
  /** @param {() => unknown} work */
  const run = async (work) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, error: '' });
    let error = '';
    try {
      await work();
    } catch (thrown) {
      error = wordsOf(thrown);
    }
    running.current = false;
    setState({ busy: false, error });
  };
  return { ...state, run };
}
