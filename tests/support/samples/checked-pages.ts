/** Pages for the tests of `check_page`, written as a model writes them. */

export const FORM = `<!doctype html>
<style>
  :root { --ink: #134e4a }
  body { font: 1rem sans-serif; color: var(--ink); background: linear-gradient(#ecfdf5, #bae6fd); min-height: 100vh; margin: 0 2rem }
  h1 { opacity: 0; animation: appear 0.6s forwards }
  @keyframes appear { to { opacity: 1 } }
  label, [contenteditable] { display: block; margin: 6px 0 }
</style>
<h1>Booking</h1>
<form @submit.prevent="unused">
  <label>Name <input name="who" required autofocus></label>
  <input name="mail" placeholder="Your email">
  <div><span>Notes</span><textarea name="notes"></textarea></div>
  <label>Room <select name="room"><option>Single<option value="2">Double</select></label>
  <label>Nights <input name="nights" type="range" max="14" value="1"></label>
  <label>Arrival <input name="day" type="date"></label>
  <label><input name="dog" type="checkbox"> With a dog</label>
  <button>Book</button> <button type="button" disabled>Pay</button>
</form>
<div contenteditable aria-label="Wishes">None</div>
<ul><li>Towel <button onclick="this.parentNode.remove()">Remove</button><li>Soap <button onclick="confirm('Sure?') && this.parentNode.remove()">Remove</button></ul>
<button onclick="terms.showModal()">Terms</button>
<dialog id="terms" onclose="console.log('closed')">No parties. <button>Agree</button></dialog>
<p id="answer"></p>
<script>
  document.forms[0].onsubmit = (event) => {
    event.preventDefault();
    setTimeout(() => (answer.textContent = [...new FormData(event.target).values()].join('/')), 800);
  };
  addEventListener('keydown', ({ key, keyCode }) => key.startsWith('Arrow') && console.log(key, keyCode));
</script>`;

/** Everything here waits for something that a browser holds back in a hidden frame. */
export const ANIMATED = `<!doctype html>
<style>#fading { animation: fade 1s } @keyframes fade { from { opacity: 0 } }</style>
<p id="first"></p><p id="frames_"></p><p id="sized" style="width: 50%"></p><p id="seen"></p>
<p id="fading">fading</p><p id="timed"></p><p id="fetched"></p><p id="slid"></p>
<script>
  first.textContent = 'window ' + innerWidth + ', body ' + document.body.clientWidth;
  const start = performance.now();
  requestAnimationFrame(function count(time) {
    frames_.textContent = 'counted to ' + Math.min(100, Math.round((time - start) / 15));
    if (time - start < 1500) requestAnimationFrame(count);
  });
  new ResizeObserver(([{ contentRect }]) => (sized.textContent = 'half is ' + contentRect.width)).observe(sized);
  new IntersectionObserver(([entry]) => (seen.textContent = 'in view: ' + entry.isIntersecting)).observe(seen);
  fading.onanimationend = () => (fading.textContent = 'faded in');
  setTimeout(() => {
    const slide = new Animation(new KeyframeEffect(slid, { translate: ['50px', '0'] }, 500));
    slide.startTime = performance.now();
    slide.onfinish = () => (slid.textContent = 'slid in');
  }, 1900);
  let ticks = 0;
  const timer = setInterval(() => { timed.textContent = 'ticks: ' + ++ticks; if (ticks === 20) clearInterval(timer) }, 50);
  fetch('data.json').then((response) => response.json()).then(({ word }) => (fetched.textContent = word));
</script>`;

export const DRAWINGS = `<!doctype html>
<body style="margin: 0; background: #1e293b; color: white; font: 20px sans-serif">
<canvas id="flat" width="400" height="300"></canvas><canvas id="deep" width="400" height="300"></canvas><canvas id="unused"></canvas>
<svg width="400" height="200"><circle cx="100" cy="100" r="90" fill="gold"/><text x="220" y="100" fill="white">Sun</text></svg>
<div id="list" style="height: 100px; overflow: hidden"><div style="height: 100px; background: red"></div><div style="height: 100px; background: teal"></div></div>
<div style="height: 60vh; background: purple">Below the fold</div>
<script>
  const context = flat.getContext('2d');
  context.fillStyle = 'tomato';
  context.fillRect(20, 20, 300, 200);
  const gl = deep.getContext('webgl');
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(50, 50, 300, 200);
  gl.clearColor(0, 0.8, 0.2, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  list.scrollTop = 100;
</script>`;

export const SHADCN = `import { useState } from 'react';
import { Trash2 } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog, DialogContent, DialogDescription, DialogTitle, DialogTrigger } from '@/components/ui/dialog';
import { DropdownMenu, DropdownMenuContent, DropdownMenuItem, DropdownMenuTrigger } from '@/components/ui/dropdown-menu';
import { Input } from '@/components/ui/input';
import { Label } from '@/components/ui/label';
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from '@/components/ui/select';
import { Slider } from '@/components/ui/slider';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '@/components/ui/tabs';

export default function Order() {
  const [order, setOrder] = useState({});
  const set = (key) => (value) => setOrder((old) => ({ ...old, [key]: value }));
  return (
    <Tabs defaultValue="home" className="p-6 space-y-3">
      <TabsList><TabsTrigger value="home">Home</TabsTrigger><TabsTrigger value="order">Order</TabsTrigger></TabsList>
      <TabsContent value="order" className="space-y-3">
        <div><Label>Customer</Label><Input value={order.who ?? ''} onChange={(event) => set('who')(event.target.value)} /></div>
        <Select onValueChange={set('size')}>
          <SelectTrigger><SelectValue placeholder="Size" /></SelectTrigger>
          <SelectContent><SelectItem value="s">Small</SelectItem><SelectItem value="l">Large</SelectItem></SelectContent>
        </Select>
        <div><Label>Sugar</Label><Slider defaultValue={[1]} max={10} onValueChange={([value]) => set('sugar')(value)} /></div>
        <div><Checkbox id="milk" onCheckedChange={set('milk')} /><Label htmlFor="milk">Milk</Label></div>
        <DropdownMenu>
          <DropdownMenuTrigger>More</DropdownMenuTrigger>
          <DropdownMenuContent><DropdownMenuItem onSelect={() => set('rush')(true)}>Rush</DropdownMenuItem></DropdownMenuContent>
        </DropdownMenu>
        <Dialog>
          <DialogTrigger asChild><Button>Review</Button></DialogTrigger>
          <DialogContent><DialogTitle>Your order</DialogTitle><DialogDescription>Looks good.</DialogDescription></DialogContent>
        </Dialog>
        <Button onClick={() => set('binned')(true)}><Trash2 /></Button>
      </TabsContent>
      <p>{Object.entries(order).join(' ')}</p>
    </Tabs>
  );
}
`;

/** It has one fault: `totl` in line 22. */
export const DASHBOARD = `import { useState } from 'react';
import { TrendingUp } from 'lucide-react';
import { Bar, BarChart, CartesianGrid, ResponsiveContainer, XAxis, YAxis } from 'recharts';
import { Button } from '@/components/ui/button';
import { Card, CardContent, CardHeader, CardTitle } from '@/components/ui/card';

const FIRST = [
  { month: 'Jan', sales: 120 },
  { month: 'Feb', sales: 180 },
  { month: 'Mar', sales: 150 },
];

export default function Dashboard() {
  const [months, setMonths] = useState(FIRST);
  const total = months.reduce((sum, { sales }) => sum + sales, 0);
  return (
    <main className="min-h-screen space-y-6 bg-slate-100 p-8">
      <h1 className="flex items-center gap-2 text-3xl font-bold text-indigo-700">
        <TrendingUp /> Sales
      </h1>
      <Card>
        <CardHeader><CardTitle>Total: {totl}</CardTitle></CardHeader>
        <CardContent>
          <ResponsiveContainer width="100%" height={300}>
            <BarChart data={months}>
              <CartesianGrid strokeDasharray="3 3" />
              <XAxis dataKey="month" />
              <YAxis />
              <Bar dataKey="sales" fill="#6366f1" />
            </BarChart>
          </ResponsiveContainer>
        </CardContent>
      </Card>
      <Button onClick={() => setMonths([...FIRST, { month: 'Apr', sales: 250 }])}>Add April</Button>
    </main>
  );
}
`;
