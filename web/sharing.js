// Handing a board to somebody else: as a link, as code for a web page, or failing those as a file.

import { copy, showToCopy } from './clipboard.js';
import { byId, focusBoard, hasOnlyTouch } from './dom.js';
import { notify, notifyWithButton } from './notices.js';
import { IS_STATIC } from './transport.js';

/** @import { Ask } from "./requests.js" */

/** @param {string} fragment */
export const addressOf = (fragment) => new URL(`#${fragment}`, location.href).href;

/**
 * Gives a link to the phone's share sheet, or else to the clipboard. Call it within the user's gesture.
 * @param {Promise<string | undefined>} link
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function shareLink(link) {
  if (!hasOnlyTouch() || !navigator.share) return copy(link, 'link');
  const url = await link;
  try {
    if (url) await navigator.share({ url, title: document.title });
    return false;
  } catch (error) {
    const wasDeclined = error instanceof DOMException && error.name === 'AbortError';
    return !wasDeclined && copy(link, 'link');
  }
}

/** @param {Ask} ask */
export function prepareSharing(ask) {
  byId('share').addEventListener('click', async () => {
    byId('too-large').hidden = true;
    const answer = ask({ type: 'share' }, 'link');
    const wasCopied = await shareLink(answer.then((link) => link && addressOf(link.reply.fragment)));
    const file = (await answer)?.payload;
    if (IS_STATIC && file) {
      const news = wasCopied ? 'Link copied.' : 'This board can also go in a blog.';
      notifyWithButton(news, 'Embed in a page', () => showSnippet(new TextDecoder().decode(file)));
    } else if (wasCopied) {
      notify('Link copied.');
    }
  });
  byId('copy-snippet').addEventListener('click', async () => {
    if (await copy(Promise.resolve(byId('to-copy-text', HTMLTextAreaElement).value), 'code')) notify('Copied.');
  });
  byId('decline-file').addEventListener('click', withdrawFile);
}

/** @param {string} file */
function showSnippet(file) {
  const text = file.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const script = `<script src="${new URL('gol-viewer.js', location.href)}" defer></script>`;
  const note = 'Paste this into any web page. Readers can play the board there, and open it here.';
  showToCopy('Embed this board', note, `${script}\n<gol-viewer autoplay>\n${text}</gol-viewer>`, true);
}

/** @param {() => void} download For a board that is too large for a link. */
export function offerFile(download) {
  byId('too-large').hidden = false;
  byId('take-file').onclick = () => {
    download();
    withdrawFile();
  };
  byId('take-file').focus();
}

function withdrawFile() {
  byId('too-large').hidden = true;
  focusBoard();
}
