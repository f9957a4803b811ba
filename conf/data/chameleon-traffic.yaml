# @package _global_
# Links between Wikipedia pages. The label is the logarithm of a page's monthly traffic.
defaults:
  - override /features: [any-attributes, flows, degree, log-degree]
  - override /probe: converged
  - override /preset: own

data:
  _target_: graphbench.data.named.Named
  source: ${data.target}
  target: chameleon-traffic

published:
  credit: Rozemberczki, Allen and Sarkar, 2021
  networks:
    chameleon-traffic:
      graph: wikipedia_traffic/chameleon_edges.csv
      labels: wikipedia_traffic/chameleon_target.csv
      attributes: wikipedia_traffic/chameleon.json
      options: {directed: true, label_kind: numbers, label_transform: log}
  files:
    wikipedia_traffic/chameleon.json:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/features/chameleon.json
      sha256: a958c2158cb81bb05cc01f5605ffb3449a7b20b389c8f1e94a0da61dbed6bdbe
    wikipedia_traffic/chameleon_edges.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/edges/chameleon_edges.csv
      sha256: b90d671846530ea7c0f6f6d0e3be98eb512ecd8e9741811940fe4029d991b266
    wikipedia_traffic/chameleon_target.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/target/chameleon_target.csv
      sha256: 5816b4731cbd156738095550d1f6e37caf6f4dabe1d660c035156408ae6bae43
