// Hands each viewer's port to the worker. See site/viewer/connection.js.

const worker = new Worker('viewer-worker.js', { type: 'module' });
onmessage = ({ ports }) => ports.length === 1 && worker.postMessage(null, [...ports]);

export {};
