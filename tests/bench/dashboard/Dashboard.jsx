import { useMemo, useState } from 'react';
import {
  ArrowDownRight,
  ArrowUpRight,
  Bell,
  DollarSign,
  Package,
  Search,
  ShoppingCart,
  Users,
} from 'lucide-react';
import { Area, AreaChart, CartesianGrid, Legend, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';

const MONTHS = [
  { month: 'Jan', revenue: 42000, costs: 31000 },
  { month: 'Feb', revenue: 47500, costs: 33400 },
  { month: 'Mar', revenue: 53000, costs: 35800 },
  { month: 'Apr', revenue: 51300, costs: 38200 },
  { month: 'May', revenue: 56800, costs: 37000 },
  { month: 'Jun', revenue: 62300, costs: 39400 },
  { month: 'Jul', revenue: 60600, costs: 41800 },
  { month: 'Aug', revenue: 66100, costs: 44200 },
  { month: 'Sep', revenue: 71600, costs: 43000 },
  { month: 'Oct', revenue: 69900, costs: 45400 },
  { month: 'Nov', revenue: 75400, costs: 47800 },
  { month: 'Dec', revenue: 80900, costs: 50200 },
];

const ORDERS = [
  { id: 1040, shop: 'Harbour', items: 2, total: 120, status: 'Paid' },
  { id: 1041, shop: 'Meadow', items: 7, total: 257, status: 'Pending' },
  { id: 1042, shop: 'Station', items: 12, total: 394, status: 'Paid' },
  { id: 1043, shop: 'Westgate', items: 6, total: 531, status: 'Refunded' },
  { id: 1044, shop: 'Market', items: 11, total: 668, status: 'Paid' },
  { id: 1045, shop: 'Riverside', items: 5, total: 805, status: 'Pending' },
  { id: 1046, shop: 'Valley', items: 10, total: 942, status: 'Paid' },
  { id: 1047, shop: 'Hillside', items: 4, total: 179, status: 'Refunded' },
  { id: 1048, shop: 'Orchard', items: 9, total: 316, status: 'Paid' },
  { id: 1049, shop: 'Summit', items: 3, total: 453, status: 'Pending' },
  { id: 1050, shop: 'Harbour', items: 8, total: 590, status: 'Paid' },
  { id: 1051, shop: 'Meadow', items: 2, total: 727, status: 'Refunded' },
  { id: 1052, shop: 'Station', items: 7, total: 864, status: 'Paid' },
  { id: 1053, shop: 'Westgate', items: 12, total: 1001, status: 'Pending' },
  { id: 1054, shop: 'Market', items: 6, total: 238, status: 'Paid' },
  { id: 1055, shop: 'Riverside', items: 11, total: 375, status: 'Refunded' },
  { id: 1056, shop: 'Valley', items: 5, total: 512, status: 'Paid' },
  { id: 1057, shop: 'Hillside', items: 10, total: 649, status: 'Pending' },
  { id: 1058, shop: 'Orchard', items: 4, total: 786, status: 'Paid' },
  { id: 1059, shop: 'Summit', items: 9, total: 923, status: 'Refunded' },
  { id: 1060, shop: 'Harbour', items: 3, total: 160, status: 'Paid' },
  { id: 1061, shop: 'Meadow', items: 8, total: 297, status: 'Pending' },
  { id: 1062, shop: 'Station', items: 2, total: 434, status: 'Paid' },
  { id: 1063, shop: 'Westgate', items: 7, total: 571, status: 'Refunded' },
];

const FIGURES = [
  { label: 'Revenue', value: '$737,400', change: 12.4, icon: DollarSign },
  { label: 'Orders', value: '8,214', change: 5.1, icon: ShoppingCart },
  { label: 'Customers', value: '3,092', change: -1.8, icon: Users },
  { label: 'In stock', value: '14,530', change: 0.6, icon: Package },
];

const GOALS = [
  { label: 'New customers', done: 72 },
  { label: 'Repeat orders', done: 54 },
  { label: 'On-time delivery', done: 93 },
  { label: 'Returns handled', done: 81 },
];

const STATUS_STYLES = {
  Paid: 'bg-emerald-100 text-emerald-800',
  Pending: 'bg-amber-100 text-amber-800',
  Refunded: 'bg-rose-100 text-rose-800',
};

const PAGE_SIZE = 8;

const money = (amount) => `$${amount.toLocaleString('en-US')}`;

function Panel({ title, actions, className = '', children }) {
  return (
    <section className={`rounded-xl border border-slate-200 bg-white p-5 shadow-sm ${className}`}>
      <div className="mb-4 flex flex-wrap items-center justify-between gap-3">
        <h2 className="text-base font-semibold text-slate-900">{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}

function Figure({ label, value, change, icon: Icon }) {
  const isUp = change >= 0;
  const Arrow = isUp ? ArrowUpRight : ArrowDownRight;
  return (
    <div className="rounded-xl border border-slate-200 bg-white p-5 shadow-sm transition hover:shadow-md">
      <div className="flex items-center justify-between">
        <span className="text-sm font-medium text-slate-500">{label}</span>
        <span className="rounded-lg bg-indigo-50 p-2 text-indigo-600">
          <Icon size={18} />
        </span>
      </div>
      <p className="mt-3 text-2xl font-bold tracking-tight text-slate-900">{value}</p>
      <p className={`mt-1 flex items-center gap-1 text-sm ${isUp ? 'text-emerald-600' : 'text-rose-600'}`}>
        <Arrow size={16} />
        {Math.abs(change)}% on last year
      </p>
    </div>
  );
}

function RevenueChart() {
  const [months, setMonths] = useState(12);
  const choices = (
    <div className="flex rounded-lg bg-slate-100 p-1">
      {[3, 6, 12].map((count) => (
        <button
          key={count}
          onClick={() => setMonths(count)}
          className={`rounded-md px-3 py-1 text-sm ${count === months ? 'bg-white font-medium shadow' : 'text-slate-500'}`}
        >
          {count} months
        </button>
      ))}
    </div>
  );
  return (
    <Panel title="Revenue and costs" actions={choices} className="lg:col-span-2">
      <div className="h-72">
        <ResponsiveContainer width="100%" height="100%">
          <AreaChart data={MONTHS.slice(-months)}>
            <defs>
              <linearGradient id="revenue" x1="0" y1="0" x2="0" y2="1">
                <stop offset="5%" stopColor="#6366f1" stopOpacity={0.4} />
                <stop offset="95%" stopColor="#6366f1" stopOpacity={0} />
              </linearGradient>
            </defs>
            <CartesianGrid strokeDasharray="3 3" stroke="#e2e8f0" />
            <XAxis dataKey="month" stroke="#64748b" fontSize={12} />
            <YAxis stroke="#64748b" fontSize={12} tickFormatter={(value) => `${value / 1000}k`} />
            <Tooltip formatter={money} />
            <Legend />
            <Area type="monotone" dataKey="revenue" stroke="#6366f1" fill="url(#revenue)" />
            <Area type="monotone" dataKey="costs" stroke="#f43f5e" fill="none" />
          </AreaChart>
        </ResponsiveContainer>
      </div>
    </Panel>
  );
}

function Goals() {
  return (
    <Panel title="Goals for the quarter">
      <ul className="space-y-5">
        {GOALS.map(({ label, done }) => (
          <li key={label}>
            <div className="mb-1.5 flex justify-between text-sm">
              <span className="text-slate-600">{label}</span>
              <span className="font-medium text-slate-900">{done}%</span>
            </div>
            <div className="h-2 overflow-hidden rounded-full bg-slate-100">
              <div className="h-full rounded-full bg-indigo-500" style={{ width: `${done}%` }} />
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Orders() {
  const [query, setQuery] = useState('');
  const [sortKey, setSortKey] = useState('id');
  const [page, setPage] = useState(0);
  const found = useMemo(
    () =>
      ORDERS.filter(({ shop }) => shop.toLowerCase().includes(query.toLowerCase())).sort((a, b) =>
        a[sortKey] > b[sortKey] ? 1 : -1,
      ),
    [query, sortKey],
  );
  const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const search = (
    <label className="flex items-center gap-2 rounded-lg border border-slate-200 px-3 py-1.5">
      <Search size={16} className="text-slate-400" />
      <input
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          setPage(0);
        }}
        placeholder="Search shops"
        className="w-40 text-sm outline-none"
      />
    </label>
  );
  return (
    <Panel title="Recent orders" actions={search}>
      <table className="w-full text-left text-sm">
        <thead className="border-b border-slate-200 text-xs text-slate-500 uppercase">
          <tr>
            {['id', 'shop', 'items', 'total', 'status'].map((key) => (
              <th key={key} className="cursor-pointer py-2" onClick={() => setSortKey(key)}>
                {key}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y divide-slate-100">
          {found.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((order) => (
            <tr key={order.id} className="hover:bg-slate-50">
              <td className="py-2.5 font-mono text-slate-500">#{order.id}</td>
              <td className="font-medium text-slate-900">{order.shop}</td>
              <td>{order.items}</td>
              <td>{money(order.total)}</td>
              <td>
                <span className={`rounded-full px-2 py-0.5 text-xs ${STATUS_STYLES[order.status]}`}>
                  {order.status}
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="mt-4 flex items-center justify-end gap-3 text-sm text-slate-600">
        <button
          disabled={page === 0}
          onClick={() => setPage(page - 1)}
          className="rounded-md border px-3 py-1 disabled:opacity-40"
        >
          Previous
        </button>
        <span>
          Page {page + 1} of {pages}
        </span>
        <button
          disabled={page + 1 >= pages}
          onClick={() => setPage(page + 1)}
          className="rounded-md border px-3 py-1 disabled:opacity-40"
        >
          Next
        </button>
      </div>
    </Panel>
  );
}

function Header() {
  const [unread, setUnread] = useState(3);
  return (
    <header className="flex items-center justify-between">
      <div>
        <h1 className="text-2xl font-bold text-slate-900">Sales, version 0</h1>
        <p className="text-sm text-slate-500">All shops, this year</p>
      </div>
      <button
        aria-label="Notifications"
        onClick={() => setUnread(0)}
        className="relative rounded-full bg-white p-2 shadow-sm"
      >
        <Bell size={20} />
        {unread > 0 && (
          <span className="absolute -top-1 -right-1 rounded-full bg-rose-500 px-1.5 text-xs text-white">
            {unread}
          </span>
        )}
      </button>
    </header>
  );
}

export default function Dashboard() {
  return (
    <main className="min-h-screen bg-slate-50 p-6">
      <div className="mx-auto max-w-6xl space-y-6">
        <Header />
        <div className="grid grid-cols-2 gap-4 lg:grid-cols-4">
          {FIGURES.map((figure) => (
            <Figure key={figure.label} {...figure} />
          ))}
        </div>
        <div className="grid gap-6 lg:grid-cols-3">
          <RevenueChart />
          <Goals />
        </div>
        <Orders />
      </div>
    </main>
  );
}
