# @package _global_
# Air traffic. A node's label is the quartile of its airport's activity.
data:
  _target_: graphbench.data.named.Named
  source: europe
  target: [europe, usa, brazil]

published:
  credit: Ribeiro, Saverese and Figueiredo, KDD 2017
  networks:
    europe:
      reader: airport
      graph: airport/europe-airports.edgelist
      labels: airport/labels-europe-airports.txt
    usa:
      reader: airport
      graph: airport/usa-airports.edgelist
      labels: airport/labels-usa-airports.txt
    brazil:
      reader: airport
      graph: airport/brazil-airports.edgelist
      labels: airport/labels-brazil-airports.txt
  files:
    airport/brazil-airports.edgelist:
      url: https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/brazil-airports.edgelist
      sha256: 896b7bd460ad2da9160888d99bc9099ffe8ed7de3e410833889ea393831bcaa7
    airport/europe-airports.edgelist:
      url: https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/europe-airports.edgelist
      sha256: bd202178d0d1253c15bd3c9a22cc2a25f630244bbef9060bc30adbf0a5e130f6
    airport/labels-brazil-airports.txt:
      url: https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/labels-brazil-airports.txt
      sha256: 8f9d19f10192fbaeb91dfb46dd7eae0fef28bfe1272d41ab96a4494a0d06785f
    airport/labels-europe-airports.txt:
      url: https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/labels-europe-airports.txt
      sha256: 92bace031cc02937ac9629d6c69387458e5d5016a7dab98490fbf33e392cec4e
    airport/labels-usa-airports.txt:
      url: https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/labels-usa-airports.txt
      sha256: d4062ff3b3a67c3ae72b581bb68228433223e35d6f0b2d41844d197ad3772195
    airport/usa-airports.edgelist:
      url: https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/usa-airports.edgelist
      sha256: c73fec3eef27ed6d6ef4d8dfa7fd1604b959601a38d399eeaa1f87e8d8d58fc0
