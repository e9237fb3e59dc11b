// This worker runs the players of all the viewers on somebody else's page. Each viewer sends a port.

import { drive } from './driver.js';

const BYTES_PER_VIEWER = 64 << 20;

onmessage = ({ ports: [port] }) => drive(port, BYTES_PER_VIEWER);
